# Copy this to .github/workflows/ in a plugin's repository, and put the action's repository in place of OWNER.
name: Hermes nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  HERMES_URL: https://github.com/NousResearch/hermes-agent

jobs:
  # Main moves while the shards start, and shards of different commits do not merge.
  resolve:
    runs-on: ubuntu-latest
    outputs:
      commit: ${{ steps.main.outputs.commit }}
    steps:
      - id: main
        shell: bash
        run: |
          commit=$(git ls-remote --exit-code "$HERMES_URL" refs/heads/main | cut -f1)
          echo "commit=$commit" >> "$GITHUB_OUTPUT"

  shard:
    needs: resolve
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    env:
      INDEX: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: OWNER/hermes-certify@main
        with:
          plugin: .
          pins: git:${{ env.HERMES_URL }}@${{ needs.resolve.outputs.commit }}
          shard: ${{ matrix.shard }}/3
          seed: 1
      # An artifact keeps neither hidden files nor every file name; an archive does.
      - if: ${{ !cancelled() }}
        shell: bash
        run: tar -czf "shard-$INDEX.tgz" -C hermes-certify-out .
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.tgz

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - shell: bash
        run: |
          for archive in shard-*.tgz; do
            mkdir -p "shards/${archive%.tgz}"
            tar -xzf "$archive" -C "shards/${archive%.tgz}"
          done
      - uses: OWNER/hermes-certify@main
        with:
          merge: shards
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: hermes-compatibility
          path: hermes-certify-out
