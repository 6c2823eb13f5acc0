# For GitHub Actions, as .github/workflows/check.yml. Set the variable TORTUES_URL.
name: check
on: push
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with: {path: game, persist-credentials: false}
      - run: pipx install "git+$TORTUES_URL"
        env:
          TORTUES_URL: ${{ vars.TORTUES_URL }}
      - run: |
          # The student's text goes only to an indented block, where it cannot pass for a command.
          tortues check game --play --json --feedback pages >report.json 2>/dev/null || status=$?
          jq -r 'if .score then "# \(.rules_passed) / \(.rules_asked)\n" else "# No mark\n" end' report.json >>"$GITHUB_STEP_SUMMARY"
          sed 's/^/    /' pages/game.txt >>"$GITHUB_STEP_SUMMARY"
          exit "${status:-0}"
