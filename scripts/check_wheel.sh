#!/usr/bin/env bash
# Builds the wheel and runs it from another folder, so that data missing from it shows.
set -euo pipefail
python=$PWD/.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$python" -m pip install --quiet --no-deps --target "$scratch/site" .
cd "$scratch"
export PYTHONPATH=$scratch/site HF_HUB_OFFLINE=1
"$python" -c "import gpusel, sys; sys.exit(not gpusel.__file__.startswith(sys.argv[1]))" "$scratch"
test -f site/gpusel/py.typed
while read -r line; do
  # shellcheck disable=SC2086
  "$python" -m gpusel $line >/dev/null
done <<'LINES'
compare h200 mi325x
fit --model llama-405b --precision fp8
recommend --model llama-70b --precision fp8 --requests-per-s 20 --needs vllm
train --model llama-70b --method lora --tokens 1B
tco h200 mi325x
recommend --model llama-8b --gpu h100,mi300x --report decision.html
accuracy
LINES
echo "The wheel runs from another folder."
