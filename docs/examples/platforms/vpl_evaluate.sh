#!/bin/bash
# For Moodle's VPL. tortues and a C compiler must be installed on the execution server.
cat >vpl_execution <<'END'
#!/bin/bash
. ./vpl_environment.sh
work=$(mktemp -d) && mkdir "$work/game"
for ((n = 0; ; n++)); do
    file=VPL_SUBFILE$n && [ -n "${!file}" ] || break
    cp --parents -- "${!file}" "$work/game"
done
cd "$work"
# VPL adds up the memory of all processes, so use one core.
tortues check game --play --jobs 1 --json --feedback pages >report.json 2>/dev/null
python3 -I - "$VPL_GRADEMAX" <<'PYTHON'
import json, pathlib, sys

sys.stdout.reconfigure(encoding="utf-8")
# Every line of the page has a prefix, so that none can pass for the grade.
for line in pathlib.Path("pages/game.txt").read_text("utf-8-sig").splitlines():
    print(f"Comment :=>>> {line}")
score = json.loads(pathlib.Path("report.json").read_bytes())["score"]
if score is not None and sys.argv[1]:  # an ungraded activity has no maximum
    print(f"Grade :=>> {score * float(sys.argv[1]):.2f}")
PYTHON
END
chmod +x vpl_execution
