name: nnkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - filelock>=3.13
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbgrader>=0.9.5,<0.10
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10
  - pooch>=1.8
  - psutil>=5.9
  - rich>=13
  - scikit-learn>=1.6
  - scipy>=1.13
  - sympy>=1.12
  - tqdm>=4.66
  - typer>=0.12
  - pip
  - pip:
      - .
