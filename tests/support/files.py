"""What happens to a file on its way: packing, quoting, encoding and damage."""

import gzip
import io
import zipfile

from hypothesis import strategies as st


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def each_line(before, after=""):
    return lambda text: "".join(f"{before}{line}{after}\n" for line in text.splitlines())


def encoded(encoding):
    return lambda text: text.encode(encoding, "replace")


MANGLINGS = {
    "clean": str,
    **{
        name: encoded(name)
        for name in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp437"]
    },
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.strip,
    "empty lines around": lambda text: f"\n \n{text}\n\n",
    "indented": each_line("    "),
    "indented with a tab": each_line("\t"),
    "indented with non-breaking spaces": each_line("\u00a0\u00a0"),
    "trailing spaces": each_line("", "  "),
    "trailing tabs": each_line("", "\t"),
    "quoted mail": each_line("> "),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "upper case": str.upper,
    "lower case": str.lower,
    "code tags": lambda text: f"Look! It won 5$ (see [1]).\n[code]{text.strip()}[/code] Nice, no?",
    "capital code tags": lambda text: f"[CODE]\n{text}[/CODE]\n",
    "HTML": lambda text: f"<pre><code>{text}</code></pre>",
    "fenced": lambda text: f"Try it:\n\n```text\n{text}```\n\n2 more to come...",
    "prose": lambda text: f"Hello all,\n\nCode: Select all\n{text}\nIt is at (0, 1).\n-- \nBob\n",
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "zip": lambda text: zipped({"a/b.txt": text, "README": "Hi.", "__MACOSX/._b": "3o!"}),
}


def mutations(sample, alphabet):
    """Copies of some bytes, each with a few stretches replaced."""

    def spliced(changes):
        data = sample
        for at, removed, inserted in changes:
            data = data[:at] + inserted + data[at + removed :]
        return data

    insertions = st.binary(max_size=3) | st.text(alphabet, max_size=5).map(str.encode)
    splices = st.tuples(st.integers(0, len(sample)), st.integers(0, 6), insertions)
    return st.lists(splices, min_size=1, max_size=3).map(spliced)
