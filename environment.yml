name: ml-basics
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - numpy>=2.2
  - openpyxl>=3.1
  - pandas>=3.0
  - scikit-learn>=1.8
  - scipy>=1.15
  - hypothesis
  - nbval>=0.11
  - pytest>=8
  - pip
  - pip:
      - -e .
