"""Building each example with its generated client. Each build gives the command that plays."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from tests.clients.shell import ROOT
from tests.native.tools import QUICK_JAVA, call, installed

EXAMPLES = ROOT / "examples/apps"
STAND_INS = Path(__file__).parent / "stand_ins"


def kotlin_on_debians_jars(clients):
    client = clients / "kotlin-gson"
    folder = shutil.copytree(client / "src/main", client / "on-okhttp3")
    # Each of these classes takes seconds to compile. `kotlin_gson` has them all.
    for source in folder.rglob("apis/*.kt"):
        if f".apis.{source.stem}" not in (EXAMPLES / "Play.kt").read_text():
            source.unlink()
    for source in folder.rglob("*.kt"):
        text = re.sub(r"(?m)^import okhttp3\..*\.Companion\..*", "", source.read_text())
        source.write_text(re.sub(r"(?m)^package .*", r"\g<0>\nimport okhttp4.*", text))
    shutil.copy(STAND_INS / "OkHttp3.kt", folder)
    jars = [installed(f"jars/usr/share/java/{name}.jar") for name in ("gson", "okhttp", "okio")]
    return _kotlin(folder, jars, "PlayKt")


def kotlin_gson(clients):
    return _kotlin(clients / "kotlin-gson/src/main", _given_jars(), "PlayKt")


def kotlin_kotlinx(clients):
    folder, jars = clients / "kotlin-kotlinx/src/main", _given_jars()
    [setting] = re.findall(r"`(Serializer\.kotlinx.*?)`", (ROOT / "docs/apps.md").read_text())
    (folder / "Start.kt").write_text(
        f"import cardledger.infrastructure.Serializer\n"
        f"object Start {{ @JvmStatic fun main(args: Array<String>) {{ {setting}; main() }} }}"
    )
    plugin = installed("kotlin/libexec/kotlin/lib/kotlinx-serialization-compiler-plugin.jar")
    return _kotlin(folder, jars, "Start", f"-Xplugin={plugin}")


def _given_jars():
    if "KOTLIN_JARS" not in os.environ:
        pytest.skip("KOTLIN_JARS names no folder with the client's own libraries")
    return sorted(Path(os.environ["KOTLIN_JARS"]).resolve().glob("*.jar"))


def _kotlin(folder, jars, main_class, *flags):
    kotlin, java_home = installed("kotlin/libexec/kotlin"), installed("kotlin/lib/jvm")
    libraries = os.pathsep.join(map(str, [*jars, kotlin / "lib/kotlin-stdlib.jar"]))
    sources, classes = [folder, EXAMPLES / "Play.kt"], folder / "classes"
    command = [kotlin / "bin/kotlinc", "-Xno-optimize", *flags, "-cp", libraries, "-d", classes]
    call(folder, *command, *sources, JAVA_HOME=java_home, JAVA_OPTS=QUICK_JAVA)
    path = f"{classes}{os.pathsep}{libraries}"
    return [java_home / "bin/java", *QUICK_JAVA.split(), "-cp", path, main_class]


def dart(clients):
    folder = clients / "dart"
    packages = [{"name": "cardledger", "rootUri": "lib/"}]
    for name in ("http", "collection", "intl", "meta"):
        (folder / name).mkdir()
        (folder / name / f"{name}.dart").write_text(f"export '{STAND_INS.as_uri()}/packages.dart';")
        packages.append({"name": name, "rootUri": f"{name}/"})
    (folder / "packages.json").write_text(json.dumps({"configVersion": 2, "packages": packages}))
    program = installed("dart-sdk/bin/dart")
    return [
        program,
        "--enable-asserts",
        f"--packages={folder}/packages.json",
        EXAMPLES / "play.dart",
    ]


def csharp(clients):
    folder, sdk = clients / "csharp/play", installed("dotnet/lib/dotnet")
    folder.mkdir()
    shutil.copy(EXAMPLES / "Play.cs", folder)
    shutil.copy(STAND_INS / "Play.csproj", folder)
    flags = ["--source", folder, "--output", "out", "--disable-build-servers"]
    call(folder, sdk / "dotnet", "build", *flags, DOTNET_CLI_TELEMETRY_OPTOUT=1)
    return [sdk / "dotnet", folder / "out/Play.dll"]


def swift(clients):
    if not shutil.which("swiftc"):
        pytest.skip("Swift 6 is not on PATH")
    folder = clients / "swift"
    shutil.copy(EXAMPLES / "Play.swift", folder)
    compile_it = ["swiftc", "-swift-version", "6", "-parse-as-library", "-wmo"]
    as_module = ["-module-name", "Cardledger", "-emit-module", "-emit-object", "-o", "Cardledger.o"]
    call(folder, *compile_it, *as_module, *folder.glob("Sources/**/*.swift"))
    call(folder, *compile_it, "-I", ".", "Play.swift", "Cardledger.o", "-o", "play")
    return [folder / "play"]
