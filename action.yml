name: hermes-certify
description: Certify a Hermes Agent plugin, with cached pins, a job summary and JUnit results.
branding:
  icon: check-circle
  color: green

inputs:
  plugin:
    description: A folder, builtin:NAME, pypi:NAME==VERSION or git:URL@REF. With no plugin and no contract, Hermes alone is tested.
  contract:
    description: The contract, if it is not hermes-certify.yaml beside the plugin.
  pins:
    description: One pin a line. The default is that of `hermes-certify run`.
  scenarios:
    description: One glob a line. A filtered run certifies nothing.
  isolation:
    description: auto, container or process.
    default: auto
  seed:
    description: The seed. Every shard of a run needs the same.
  shard:
    description: I/N, to run one part of the matrix.
  merge:
    description: A folder that holds one folder for each shard. They are judged as one run, and nothing is run.
  baseline:
    description: A committed result.json. The step then fails on a regression from it, not on a failure that it holds.
  out:
    description: The folder for the run and its reports.
    default: hermes-certify-out

outputs:
  exit-code:
    description: 0 nothing failed, 1 a failure or regression, 2 bad input, 3 inconclusive.
    value: ${{ steps.certify.outputs.exit-code }}
  junit:
    description: The path of the JUnit file.
    value: ${{ inputs.out }}/junit.xml
  html:
    description: The path of the HTML report.
    value: ${{ inputs.out }}/report.html

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22

    - name: Install hermes-certify
      id: install
      shell: bash
      env:
        PINS: ${{ inputs.pins }}
        ISOLATION: ${{ inputs.isolation }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -d node_modules ] || npm ci --include=dev --no-audit --no-fund
        key=$({ echo "$PINS" "$ISOLATION"; python3 --version; cat pins.yaml locks/*; } | git hash-object --stdin)
        echo "cache-key=hermes-certify-$RUNNER_OS-$RUNNER_ARCH-$key" >> "$GITHUB_OUTPUT"

    - name: Restore the pins
      id: restore
      if: inputs.merge == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/hermes-certify-cache
        key: ${{ steps.install.outputs.cache-key }}

    - name: Certify
      id: certify
      shell: bash
      env:
        HERMES_CERTIFY_CACHE: ${{ runner.temp }}/hermes-certify-cache
        PLUGIN: ${{ inputs.plugin }}
        CONTRACT: ${{ inputs.contract }}
        PINS: ${{ inputs.pins }}
        SCENARIOS: ${{ inputs.scenarios }}
        ISOLATION: ${{ inputs.isolation }}
        SEED: ${{ inputs.seed }}
        SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
        BASELINE: ${{ inputs.baseline }}
        OUT: ${{ inputs.out }}
      run: |
        export TSX_TSCONFIG_PATH="$GITHUB_ACTION_PATH/tsconfig.json"
        certify() { "$GITHUB_ACTION_PATH/node_modules/.bin/tsx" "$GITHUB_ACTION_PATH/harness/cli/main.ts" "$@"; }
        finish() { echo "exit-code=$1" >> "$GITHUB_OUTPUT"; exit 0; }
        args=("--out=$OUT")
        option() { while IFS= read -r value; do [ -z "$value" ] || args+=("--$1=$value"); done <<< "$2"; }

        if [ -n "$BASELINE" ] && [ -n "$SHARD" ]; then
          echo "::error::Give baseline to the step that merges the shards."
          finish 2
        fi

        code=0
        if [ -n "$MERGE" ]; then
          merged=$(mktemp)
          certify report --format json --exit-code -- "$MERGE"/*/ > "$merged" || code=$?
          [ -s "$merged" ] || finish $((code ? code : 3))
          mkdir -p -- "$OUT"
          mv -- "$merged" "$OUT/result.json"
          runs=(-- "$MERGE"/*/)
        else
          option contract "$CONTRACT"
          option pin "$PINS"
          option scenario "$SCENARIOS"
          option isolation "$ISOLATION"
          option seed "$SEED"
          option shard "$SHARD"
          started=$(mktemp)
          certify run "${args[@]}" -- ${PLUGIN:+"$PLUGIN"} || code=$?
          # A result that an earlier run left must not pass for this one's.
          [ "$OUT/result.json" -nt "$started" ] || finish $((code ? code : 3))
          runs=(--partial -- "$OUT")
        fi

        certify report --format markdown "${runs[@]}" > "$OUT/COMPATIBILITY.md"
        certify report --format junit "${runs[@]}" > "$OUT/junit.xml"
        certify report --format html "${runs[@]}" > "$OUT/report.html"
        cat -- "$OUT/COMPATIBILITY.md" >> "$GITHUB_STEP_SUMMARY"
        if [ -n "$BASELINE" ]; then
          code=0
          certify diff -- "$BASELINE" "$OUT" || code=$?
        fi
        finish "$code"

    # After a failure too, which is when a job is run again. Not after a run that may have lacked a pin.
    - name: Save the pins
      if: inputs.merge == '' && steps.restore.outputs.cache-hit != 'true' && contains(fromJSON('["0", "1"]'), steps.certify.outputs.exit-code)
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/hermes-certify-cache
        key: ${{ steps.install.outputs.cache-key }}

    - name: Pass or fail
      shell: bash
      env:
        CODE: ${{ steps.certify.outputs.exit-code }}
      run: exit "${CODE:-3}"
