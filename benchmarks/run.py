"""Every benchmark in turn, as Markdown. It needs the `benchmark` extra, and the folder `work` as
the project's steps up to `vocabulary` leave it.
"""

import subprocess
import sys
from pathlib import Path

for name in ("speed", "waits", "large_files", "convert", "rivals", "few_sentences", "raw_text"):
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
