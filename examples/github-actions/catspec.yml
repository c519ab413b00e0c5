# Checks a catalog on every push. Copy it to .github/workflows/, and see docs/guide/ci.md.
name: catspec

on: [push, pull_request]

permissions:
  contents: read

env:
  TARGET: pyiceberg:sql
  # Written by: catspec check TARGET --calls CALLS --shard I/N --write-known KNOWN, for each shard
  KNOWN: known.json
  CALLS: 40000

jobs:
  package:
    runs-on: ubuntu-24.04
    steps:
      - name: Get catspec
        id: source
        env:
          URL: ${{ vars.CATSPEC_REPOSITORY }}
          # Name a tag or a commit here, so that one seed keeps giving one run.
          REF: main
        run: |
          git clone --quiet "$URL" catspec
          git -C catspec checkout --quiet "$REF"
          echo "commit=$(git -C catspec rev-parse HEAD)" >>"$GITHUB_OUTPUT"
      - id: cache
        uses: actions/cache@v4
        with:
          path: catspec/build/packages
          key: catspec-ubuntu-24.04-${{ steps.source.outputs.commit }}
      - name: Build the package
        if: steps.cache.outputs.cache-hit != 'true'
        # Under CI, ./dev would make errors of a newer compiler's warnings.
        run: env -u CI catspec/dev package
      - uses: actions/upload-artifact@v4
        with:
          name: catspec
          path: catspec/build/packages/*.deb

  check:
    needs: package
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: catspec
      - name: Install catspec
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends ./catspec_*.deb
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - name: Install or start your catalog
        run: pip install 'pyiceberg[sql-sqlite,pyarrow]==0.11.1'
      - name: Check
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          catspec check "$TARGET" --calls "$CALLS" --shard "$SHARD/$SHARDS" --known "$KNOWN" \
            --out "shards/shard-$SHARD"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shards
          overwrite: true

  merge:
    needs: [package, check]
    if: ${{ !cancelled() && needs.package.result == 'success' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: catspec
      - name: Install catspec
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends ./catspec_*.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Merge
        # With a shell named, a pipeline fails if any part of it does.
        shell: bash
        run: |
          catspec merge shards/* --out report --require-reached --applicable 2>&1 |
            sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
          overwrite: true
