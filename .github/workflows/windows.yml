# Builds the complete Windows installer, with LibTorch, which needs MSVC.
name: Windows installer

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  installer:
    runs-on: windows-2022
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4

      - name: Derive the environment from the one for Linux
        shell: bash
        run: |
          sed -E '/- (gxx|ccache|libgl-devel)=/d; s/cpu_generic/cpu/' environment.yml >windows.yml
          echo '  - nsis=3' >>windows.yml

      - name: Fetch QCustomPlot
        shell: bash
        run: |
          export DEPS=$PWD/.deps
          source packaging/setup/common.sh
          source packaging/setup/qcustomplot.sh
          ensure_qcustomplot

      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: windows.yml
          environment-name: digestwin
          init-shell: powershell

      - uses: ilammy/msvc-dev-cmd@v1

      - name: Build, test and package
        shell: pwsh
        run: cmake --workflow --preset windows-msvc

      - uses: actions/upload-artifact@v4
        with:
          name: windows-installer
          path: dist/*.exe
          if-no-files-found: error
