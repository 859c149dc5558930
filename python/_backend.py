"""Builds the wheel for pip. The package is a few plain files, and with this it installs where there is no network."""
import base64
import hashlib
import re
import tarfile
import zipfile
from pathlib import Path

PROJECT = dict(re.findall(r'^([\w-]+) = "(.*)"$', Path("pyproject.toml").read_text(), re.MULTILINE))
STEM = f"{PROJECT['name']}-{PROJECT['version']}"
FILES = sorted(path for path in Path(PROJECT["name"]).iterdir() if path.is_file())
METADATA = ("Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nSummary: {description}\n"
            "Requires-Python: {requires-python}\n").format_map(PROJECT).encode()


def record_of(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(contents)}\n"


def write_wheel(folder: str, members: dict[str, bytes]) -> str:
    name, about = f"{STEM}-py3-none-any.whl", f"{STEM}.dist-info"
    members[f"{about}/METADATA"] = METADATA
    members[f"{about}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: simtcc\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    members[f"{about}/RECORD"] = "".join([*map(record_of, members, members.values()), f"{about}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(Path(folder, name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for member, contents in members.items():
            wheel.writestr(member, contents)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return write_wheel(wheel_directory, {str(path): path.read_bytes() for path in FILES})


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return write_wheel(wheel_directory, {f"{STEM}.pth": bytes(Path.cwd()) + b"\n"})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    about = Path(sdist_directory, "PKG-INFO")
    about.write_bytes(METADATA)
    with tarfile.open(Path(sdist_directory, f"{STEM}.tar.gz"), "w:gz") as archive:
        archive.add(about, f"{STEM}/PKG-INFO")
        for path in Path("pyproject.toml"), Path("_backend.py"), *FILES:
            archive.add(path, f"{STEM}/{path}")
    about.unlink()
    return f"{STEM}.tar.gz"
