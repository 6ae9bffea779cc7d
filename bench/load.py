"""What a server can carry. All traffic goes to loopback and stops by itself."""

import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import numpy as np
import psutil

from bench import baseline
from bench.client import Student
from bench.report import row, table
from bench.samples import write_sample
from harness.servers import Server, lab

_ARRIVAL_SECONDS = 10
Change = Callable[[Student], Awaitable[None]]


async def _flat_out(port: int, change: Change) -> tuple[float, float]:
    """Changes a second from 16 connections, and requests for each change."""

    async def repeat(student: Student, seconds: float) -> int:
        deadline, changes = time.perf_counter() + seconds, 0
        while time.perf_counter() < deadline:
            await change(student)
            changes += 1
        return changes

    students = [Student(port, seed) for seed in range(16)]
    await asyncio.gather(*(repeat(student, 3) for student in students))
    for student in students:
        student.close()  # connections made at start-up all went to the first worker ready
    before, began = sum(student.requests for student in students), time.perf_counter()
    changes = sum(await asyncio.gather(*(repeat(student, 10) for student in students)))
    seconds = time.perf_counter() - began
    for student in students:
        student.close()
    return changes / seconds, (sum(student.requests for student in students) - before) / changes


def throughput() -> None:
    table("Changes of α with 2 workers", "App", "Changes/s", "Requests for each", "Ratio")
    with baseline.serving(2) as server:
        slow, requests = asyncio.run(_flat_out(server.port, Student.change_baseline_alpha))
    row("Baseline", f"{slow:,.0f}", f"{requests:.2f}", "1.0×")
    with lab(workers=2) as server:
        fast, requests = asyncio.run(_flat_out(server.port, Student.change_alpha))
    row("Descent Lab", f"{fast:,.0f}", f"{requests:.2f}", f"{fast / slow:.1f}×")


async def _lecture(
    server: Server,
    students: int,
    seconds: int,
    upload: bytes | None = None,
    change: Change = Student.change_something,
) -> list[str]:
    waits: list[float] = []
    memory: list[float] = []

    async def attend(student: Student) -> None:
        await asyncio.sleep(student.random.uniform(0, _ARRIVAL_SECONDS))
        await student.arrive()
        began = time.perf_counter()
        for count in range(1, 2 * seconds + 1):
            # Timed from when the change was due, so that a slow server cannot hide its queue.
            due = began + count / 2
            await asyncio.sleep(due - time.perf_counter())
            await change(student)
            waits.append(1000 * (time.perf_counter() - due))
        student.close()

    async def send_file(content: bytes) -> None:
        await asyncio.sleep(_ARRIVAL_SECONDS + 5)
        student = Student(server.port, 0)
        assert b"250,000 rows ready" in await student.ask("/api/table", content)
        student.close()

    async def watch_memory() -> None:
        workers = psutil.Process(server.process.pid).children()
        while True:
            memory.append(max(worker.memory_info().rss for worker in workers) / 1e6)
            await asyncio.sleep(0.2)

    watcher = asyncio.create_task(watch_memory())
    tasks = [attend(Student(server.port, seed)) for seed in range(students)]
    tasks += [send_file(upload)] if upload else []
    ends = await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 4 * seconds + 60)
    watcher.cancel()
    errors = sum(end is not None for end in ends)
    times = [f"{wait:,.0f}" for wait in np.percentile(waits, [50, 95, 99])]
    sizes = f"{memory[len(memory) // 3]:.0f} / {memory[-1]:.0f} / {max(memory):.0f}"
    return [str(errors), *times, sizes]


def classroom() -> None:
    header = "Errors", "Median, ms", "95%, ms", "99%, ms", "Worker MB: early / end / peak"
    table("A class on 2 workers", "Students", *header)
    with tempfile.TemporaryDirectory() as folder:
        largest = write_sample(Path(folder), 250_000, columns=13).read_bytes()
    cases = [(300, 60, None), (300, 60, largest), *((n, 20, None) for n in (600, 750, 900))]
    for students, seconds, upload in cases:
        with lab(workers=2) as server:
            name = f"{students}" + (
                f", one uploading {len(upload) / 2**20:.1f} MB" if upload else ""
            )
            row(name, *asyncio.run(_lecture(server, students, seconds, upload)))
    for students in (50, 100, 150):
        with lab(workers=2) as server:
            lecture = _lecture(server, students, 20, change=Student.try_a_start_on_the_wave)
            row(f"{students}, all on local minima", *asyncio.run(lecture))
