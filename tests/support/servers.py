"""Notebook servers on this machine, for browser tests."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat


def write_notebook(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {
        "name": "python3",
        "display_name": "Python 3",
        "language": "python",
    }
    nbformat.write(notebook, path)


@contextmanager
def serve(folder, module, *arguments, port_option="--port="):
    """Run ``python -m module`` with its own settings, and yield its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
    environment = {**os.environ, **dict.fromkeys(homes, str(folder / ".settings"))}
    environment.pop("MPLBACKEND", None)
    log = folder / f"{module}.log"
    with log.open("w") as output:
        command = [sys.executable, "-m", module, *arguments, f"{port_option}{port}"]
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        for _ in range(600):
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def jupyter(folder, module="jupyterlab"):
    app = {"jupyterlab": "LabApp", "notebook": "JupyterNotebookApp"}[module]
    return serve(
        folder,
        module,
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--IdentityProvider.token=test",
        f"--{app}.expose_app_in_browser=True",
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    )


class Notebook:
    """A notebook open in JupyterLab or Notebook 7."""

    def __init__(self, page, url):
        self.page = page
        page.goto(f"{url}?token=test&reset")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )

    def command(self, name, arguments=None):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments or {}],
        )

    def run(self, code):
        """Run code in the notebook's kernel, and return what it prints."""
        return self.page.evaluate(
            """async (code) => {
              const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
              const future = kernel.requestExecute({ code });
              let text = "";
              future.onIOPub = ({ content }) => { text += content.text ?? content.evalue ?? "" };
              await future.done;
              return text.trim();
            }""",
            code,
        )

    def expect(self, expression, text):
        """Widget messages and code travel apart, so wait for the kernel to catch up."""
        for _ in range(100):
            if (printed := self.run(f"print({expression})")) == text:
                return
            time.sleep(0.05)
        assert printed == text
