# Builds and tests the wheels, the sdist and the site. For a published release, it attaches them to it.
name: Release

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the tests' data as it is on Windows
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build and test the wheels
        run: |
          python -m pip install "cibuildwheel>=4.4,<5"
          python -m cibuildwheel --output-dir dist
      - name: Record what seeded commands give
        working-directory: tests
        run: |
          python -m pip install -c ../requirements.txt ../dist/*abi3*.whl pytest
          python -m platforms.transcript > transcript.txt
      - uses: actions/upload-artifact@v5
        with:
          name: dist-${{ matrix.os }}
          path: dist
      - uses: actions/upload-artifact@v5
        with:
          name: transcript-${{ matrix.os }}
          path: tests/transcript.txt

  same-results:
    needs: wheels
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: transcript-*
      - run: diff --from-file transcript-ubuntu-24.04/transcript.txt transcript-*/transcript.txt

  sdist-and-site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: tools/site/environment.yml
      - run: micromamba run -n lampline-site python tools/build_site.py build/site
      - name: Test the site
        run: |
          python3 -m venv .venv
          .venv/bin/pip install -c requirements.txt ".[test]"
          LAMPLINE_SITE=build/site .venv/bin/pytest -q -n auto -m site
      - run: zip -qr ../dist/lampline-site.zip site
        working-directory: build
      - uses: actions/upload-artifact@v5
        with:
          name: dist-sdist-and-site
          path: dist

  attach:
    if: github.event_name == 'release'
    needs: [same-results, sdist-and-site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release upload "$TAG" dist/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
