import subprocess
import sys
from pathlib import Path


def test_a_pack_of_one_file_works_throughout():
    checks = Path(__file__).with_name("with_taunts.py")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(checks)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
