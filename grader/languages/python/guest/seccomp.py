"""The system-call filter, which does for Python what the permission model does for Node.

The kernel holds it, and nothing in the process can lift it. So `ctypes`, or machine code, gains a submission nothing.
Only the calls that are listed here work. Every other fails as if the kernel were too old to have it.
"""

import errno
import os
import sys

from .values import Value

# Each call's number on x86-64 and on arm64, which lacks some.
Numbers = dict[str, tuple[int, int | None]]
# Classic BPF: an operation, how far to jump if its test holds and if it does not, and its operand.
Instruction = tuple[int, int, int, int]

# fmt: off
ALLOWED: Numbers = {
    # Files, of which the namespaces show very few. No links, and no `fallocate` or attributes to hide data in.
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67),
    "pwrite64": (18, 68), "lseek": (8, 62), "close": (3, 57), "dup": (32, 23), "dup2": (33, None), "dup3": (292, 24),
    "open": (2, None), "openat": (257, 56), "stat": (4, None), "fstat": (5, 80), "lstat": (6, None),
    "newfstatat": (262, 79), "statx": (332, 291), "statfs": (137, 43), "fstatfs": (138, 44), "access": (21, None),
    "faccessat": (269, 48), "faccessat2": (439, 439), "readlink": (89, None), "readlinkat": (267, 78),
    "getdents64": (217, 61), "getcwd": (79, 17), "chdir": (80, 49), "fchdir": (81, 50), "mkdir": (83, None),
    "mkdirat": (258, 34), "rmdir": (84, None), "unlink": (87, None), "unlinkat": (263, 35), "rename": (82, None),
    "renameat": (264, 38), "truncate": (76, 45), "ftruncate": (77, 46), "chmod": (90, None), "fchmodat": (268, 53),
    "umask": (95, 166), "utimensat": (280, 88), "flock": (73, 32),
    # Memory.
    "brk": (12, 214), "munmap": (11, 215), "mremap": (25, 216), "mprotect": (10, 226), "madvise": (28, 233),
    # Threads, and the handling of signals. None can be sent.
    "futex": (202, 98), "set_robust_list": (273, 99), "rseq": (334, 293), "sched_yield": (24, 124),
    "sched_getaffinity": (204, 123), "restart_syscall": (219, 128), "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139), "rt_sigpending": (127, 136), "rt_sigsuspend": (130, 133),
    "rt_sigtimedwait": (128, 137), "sigaltstack": (131, 132), "pause": (34, None), "alarm": (37, None),
    "getitimer": (36, 102), "setitimer": (38, 103),
    # What `asyncio` waits with. There is no `sendmsg`, which could park an open file out of the meter's sight.
    "pipe": (22, None), "pipe2": (293, 59), "poll": (7, None), "ppoll": (271, 73), "select": (23, None),
    "pselect6": (270, 72), "epoll_create1": (291, 20), "epoll_ctl": (233, 21), "epoll_wait": (232, None),
    "epoll_pwait": (281, 22), "eventfd2": (290, 19), "sendto": (44, 206), "recvfrom": (45, 207), "shutdown": (48, 210),
    "getsockname": (51, 204), "getpeername": (52, 205), "getsockopt": (55, 209),
    # Clocks, chance, and questions about itself.
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "clock_nanosleep": (230, 115), "nanosleep": (35, 101),
    "gettimeofday": (96, 169), "time": (201, None), "times": (100, 153), "getrusage": (98, 165),
    "getrlimit": (97, 163), "getrandom": (318, 278), "uname": (63, 160), "getpid": (39, 172), "getppid": (110, 173),
    "gettid": (186, 178), "getuid": (102, 174), "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177),
}
# `_rules` has a rule for each of these.
CHECKED: Numbers = {
    "clone": (56, 220), "mmap": (9, 222), "socketpair": (53, 199), "fcntl": (72, 25), "ioctl": (16, 29),
    "prlimit64": (302, 261), "exit": (60, 93), "exit_group": (231, 94), "fchmod": (91, 52), "fsync": (74, 82),
    "fdatasync": (75, 83), "msync": (26, 227), "listxattr": (194, 11), "llistxattr": (195, 12),
}
# fmt: on
# By `uname`'s name: the column in the tables above, and the kernel's own name for the architecture.
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

LOAD, AND, IF_EQUAL, RETURN = 0x20, 0x54, 0x15, 0x06
ALLOW, KILL, FAIL = 0x7FFF0000, 0x80000000, 0x00050000
# Where the kernel puts a call's parts. An argument takes eight bytes, with the low half first.
NUMBER, ARCHITECTURE, ARGUMENTS = 0, 4, 16

# CLONE_VM, FS, FILES, SIGHAND and THREAD. A thread with files of its own could hide them from the meter.
THREAD = 0x10F00
# CLONE_SYSVSEM, SETTLS, PARENT_SETTID, CHILD_CLEARTID, DETACHED and CHILD_SETTID.
THREAD_OPTIONS = 0x17C0000
MAP_SHARED, MAP_ANONYMOUS, MAP_GROWSDOWN, MAP_HUGETLB = 0x1, 0x20, 0x100, 0x40000
AF_UNIX, RLIMIT_DATA, RLIMIT_STACK, RLIMIT_AS = 1, 2, 3, 9
# From F_DUPFD to F_SETLKW, and F_DUPFD_CLOEXEC.
FILE_CONTROLS = [*range(8), 1030]
# FIONREAD, FIONBIO, FIONCLEX and FIOCLEX.
DEVICE_CONTROLS = [0x541B, 0x5421, 0x5450, 0x5451]
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS, SECCOMP_MODE_FILTER = 22, 38, 2
# Room for the interpreter's code and its stack, which RLIMIT_DATA does not count.
CODE_BYTES = 256 * 1024**2


class CannotFilter(Exception):
    pass


def install_filter() -> None:
    """Call it while there is one thread, before any of a submission's code has run."""
    machine = os.uname().machine
    if machine not in MACHINES or sys.maxsize < 2**32:
        raise CannotFilter(
            f"the system-call filter is only for a 64-bit Python on x86-64 or arm64, not {machine}"
        )
    library = _Library()
    # RLIMIT_DATA overlooks memory that was filled and then made read-only.
    limits = library.words(0, 0)
    library.call("getrlimit", RLIMIT_DATA, limits)
    if limits[0] > 0:
        library.call("setrlimit", RLIMIT_AS, library.words(limits[0] + CODE_BYTES, limits[0] + CODE_BYTES))
    code = library.words(
        *(op | yes << 16 | no << 24 | operand << 32 for op, yes, no, operand in assemble(machine))
    )
    library.call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if library.call("prctl", PR_SET_SECCOMP, SECCOMP_MODE_FILTER, library.words(len(code), code), 0, 0) != 0:
        raise CannotFilter("the kernel refused a system-call filter (seccomp)")


def assemble(machine: str) -> list[Instruction]:
    column, architecture = MACHINES[machine]
    # A call made in the manner of a 32-bit program has other numbers.
    code = [(LOAD, 0, 0, ARCHITECTURE), (IF_EQUAL, 1, 0, architecture), *_end(KILL), (LOAD, 0, 0, NUMBER)]
    allowed = [number for numbers in ALLOWED.values() if (number := numbers[column]) is not None]
    code += _if_among(allowed, ALLOW)
    for name, rule in _rules().items():
        code += [(IF_EQUAL, 0, len(rule), CHECKED[name][column] or 0), *rule]
    return code + _end(FAIL | errno.ENOSYS)


def _rules() -> dict[str, list[Instruction]]:
    refuse, allow, pretend = _end(FAIL | errno.EPERM), _end(ALLOW), _end(FAIL | 0)
    # The wrappers report a signal as a code above 128, and the grader takes some signals for its own fault.
    leave = _argument(0, 0x80) + _if_among([0], ALLOW) + _end(KILL)
    # The meter sees neither shared memory, huge pages nor a second stack.
    mapping = MAP_SHARED | MAP_ANONYMOUS | MAP_GROWSDOWN | MAP_HUGETLB
    return {
        "clone": _argument(0, ~THREAD_OPTIONS) + _if_among([THREAD], ALLOW) + refuse,
        "mmap": _argument(3, mapping) + _if_among([0, MAP_SHARED, MAP_ANONYMOUS], ALLOW) + refuse,
        "socketpair": _argument(0) + _if_among([AF_UNIX], ALLOW) + refuse,
        "fcntl": _argument(1) + _if_among(FILE_CONTROLS, ALLOW) + refuse,
        "ioctl": _argument(1) + _if_among(DEVICE_CONTROLS, ALLOW) + _end(FAIL | errno.ENOTTY),
        # Any limit may be read, which is when both halves of the new one's address are 0. A limit on CPU time
        # would have the kernel send SIGKILL.
        "prlimit64": [
            *_argument(1), *_if_among([RLIMIT_STACK], ALLOW),
            *_argument(2), (IF_EQUAL, 0, 3, 0), (LOAD, 0, 0, ARGUMENTS + 2 * 8 + 4), (IF_EQUAL, 0, 1, 0),
            *allow, *refuse,
        ],
        "exit": leave,
        "exit_group": leave,
        # Standard input is the machine's own /dev/null, which a grader that runs as root owns.
        "fchmod": pretend,
        # Nothing here outlives its process, and waiting for the disk is on no test's clock.
        **dict.fromkeys(["fsync", "fdatasync", "msync"], pretend),
        # `shutil.copy2` asks, and is content with an empty list.
        **dict.fromkeys(["listxattr", "llistxattr"], pretend),
    }  # fmt: skip


def _argument(index: int, mask: int = -1) -> list[Instruction]:
    return [(LOAD, 0, 0, ARGUMENTS + index * 8), (AND, 0, 0, mask & 0xFFFFFFFF)]


def _if_among(values: list[int], verdict: int) -> list[Instruction]:
    """Ends with the verdict if what was loaded is one of the values, and otherwise goes on."""
    last = len(values) - 1
    return [(IF_EQUAL, last - at, int(at == last), value) for at, value in enumerate(values)] + _end(verdict)


def _end(verdict: int) -> list[Instruction]:
    return [(RETURN, 0, 0, verdict)]


class _Library:
    """The C library. It is reached through `_ctypes`, since `ctypes` itself takes milliseconds to import."""

    def __init__(self) -> None:
        try:
            self._c: Value = __import__("_ctypes")
        except ImportError:
            raise CannotFilter(
                "this Python was built without ctypes, which sets the system-call filter"
            ) from None
        self._word: Value = type("Word", (self._c._SimpleCData,), {"_type_": "l"})
        self._function = type("Function", (self._c.CFuncPtr,), {"_flags_": self._c.FUNCFLAG_CDECL})

    def words(self, *values: Value) -> Value:
        return (self._word * len(values))(
            *(one if type(one) is int else self._c.addressof(one) for one in values)
        )

    def call(self, name: str, *args: Value) -> Value:
        function = self._function(self._c.dlsym(self._c.dlopen(None), name))
        return function(*(self._word(one) if type(one) is int else one for one in args))
