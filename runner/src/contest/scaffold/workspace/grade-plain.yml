name: Grade

on: [push, pull_request]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # The git repository that the runner is installed from. Write its URL here, or set this
      # variable under Settings > Secrets and variables > Actions.
      JUDGE_REPOSITORY: ${{ vars.JUDGE_REPOSITORY }}
    steps:
      - uses: actions/checkout@v5
      # `cargo install` builds the runner again only if its repository has a newer commit.
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/bin/runner
            ~/.cargo/.crates.toml
            ~/.cargo/.crates2.json
          key: runner-${{ github.run_id }}
          restore-keys: runner-
      - name: Install the runner
        run: cargo install --locked --git "${JUDGE_REPOSITORY:?set it to the git URL of the runner}" runner
      # Add a step here for a language that the machine lacks, such as `sudo apt-get install pypy3`.
      - name: Grade every problem
        if: hashFiles('cases/**') != ''
        run: runner
