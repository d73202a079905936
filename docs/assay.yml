# Checks an emulator with assay on each pull request. Copy this into .github/workflows/, set the
# repository variable ASSAY_REPOSITORY to the OWNER/NAME that you take assay from, and edit `env`.
name: assay
on: pull_request

permissions:
  contents: read

env:
  # A tag or a commit, so that the cases change only when you say so.
  ASSAY_REF: main
  # Builds the adapter, from the top of your tree.
  BUILD: cc -O2 -shared -fPIC $(pkg-config --cflags assay) -o core.so tests/adapter.c src/cpu.c
  SUBJECT: ./core.so
  KNOWN: known.json

jobs:
  assay:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          path: head
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: base
          ref: ${{ github.event.pull_request.base.sha }}
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: assay
          repository: ${{ vars.ASSAY_REPOSITORY }}
          ref: ${{ env.ASSAY_REF }}
          persist-credentials: false

      - name: Install assay
        run: |
          make -C assay
          sudo make -C assay install

      - name: Run the base branch
        continue-on-error: true # it may fail, or have no adapter yet
        working-directory: base
        run: |
          sh -c "$BUILD"
          if [ -e "$KNOWN" ]; then set -- --known "$KNOWN"; fi
          assay run --subject "$SUBJECT" "$@" --out ../reports/base

      - name: Run the pull request
        working-directory: head
        run: |
          sh -c "$BUILD"
          if [ -e "$KNOWN" ]; then set -- --known "$KNOWN"; fi
          assay run --subject "$SUBJECT" "$@" --out ../reports/head

      - name: Compare them
        if: ${{ !cancelled() && hashFiles('reports/base/results.json') != '' }}
        run: assay diff reports/base reports/head --out reports/diff

      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: |
          for summary in reports/diff/summary.md reports/head/summary.md; do
            if [ -e "$summary" ]; then cat "$summary" >> "$GITHUB_STEP_SUMMARY"; fi
          done

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: assay-reports
          path: reports
