"""The one Java runtime of this interpreter."""

import atexit
import gc
import os
import threading
from collections.abc import Iterable
from typing import Any

from . import _installation
from ._errors import BackendError

# With -Xrs, Java leaves Ctrl-C to Python.
_EMBEDDED = ("-Xrs", "-Djava.awt.headless=true")

_lock = threading.Lock()
_owner: int | None = None
_jpype: Any = None


def start(*, java_options: Iterable[str] = (), spark_home: str | os.PathLike[str] | None = None) -> None:
    """Starts Java now, with more flags such as "-Xmx32g", or with the Apache Spark of a folder for the option `spark`.

    Without this call, Java starts when it is first needed.
    """
    if _owner is not None:
        raise BackendError("Java is running already; call spinloom.start before anything else of Spinloom")
    _start([*java_options], None if spark_home is None else os.fspath(spark_home))


def jpype() -> Any:
    """Returns the module JPype, once Java is running."""
    if _owner is not None and _owner != os.getpid():
        raise BackendError(
            "Spinloom cannot be used in a process that was forked after Java had started. Use threads, or start the "
            "workers with multiprocessing.get_context('spawn')."
        )
    return _jpype or _start([], None)


def _start(more_options: list[str], spark_home: str | None) -> Any:
    global _jpype, _owner
    with _lock:
        if _jpype is None:
            import jpype as module

            if module.isJVMStarted():
                raise BackendError("another package has started Java in this process, without Spinloom's jars")
            jars = _installation.class_path(spark_home)
            library = _installation.jvm_library(_installation.java_home(whole_jdk=spark_home is not None))
            options = [*_installation.java_options(spark_home), *_EMBEDDED, *more_options]
            _owner = os.getpid()
            try:
                module.startJVM(*options, jvmpath=str(library), classpath=jars, interrupt=False)
            except (OSError, RuntimeError) as error:
                raise BackendError(f"Java did not start from {library}: {error}") from None
            # Otherwise Java would wait for this thread when Python exits.
            thread = module.JClass("java.lang.Thread")
            thread.detach()
            thread.attachAsDaemon()
            module.JClass("org.spinloom.cli.PythonBridge").warmUp()
            _jpype = module
        return _jpype


def _leave_java_alone() -> None:
    """A forked process has none of Java's threads, so it would wait for them for ever as it collects or exits."""
    if _jpype is not None:
        atexit.unregister(_jpype._core._JTerminate)
        gc.callbacks[:] = [call for call in gc.callbacks if getattr(call, "__module__", "") != "_jpype"]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_java_alone)
