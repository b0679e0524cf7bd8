"""Two replicas behind the shipped nginx configuration, and a bounded load that checks answers."""

import os
import signal
import threading
import time
from contextlib import contextmanager

import requests
import yaml

from tests.support.cases import experiment, table
from tests.support.processes import ROOT, free_port, program, wait_until

REQUESTS = [
    experiment(evidence="ADC") | {"models": ["standard", "beta"]},
    *(
        table(("often", "sometimes", 0.5), models=[{"name": "beta", "seed": seed}])
        for seed in range(4)
    ),
]


class Cluster:
    def __init__(self, processes):
        self._processes = processes
        compose = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
        self._redis_options = compose["services"]["redis"]["command"][1:]
        self.redis = processes.redis(*self._redis_options)
        self.replicas = [self._replica() for _ in range(2)]
        port, folder = free_port(), processes.folder
        text = (ROOT / "deploy/nginx.conf").read_text().replace("/tmp/", f"{folder}/")
        text = text.replace("listen 8080", f"listen 127.0.0.1:{port}")
        for number, replica in enumerate(self.replicas, 1):
            text = text.replace(f"replica-{number}:8000", f"127.0.0.1:{replica.port}")
        (folder / "nginx.conf").write_text(text.replace("/dev/stdout", f"{folder}/access.log"))
        # Started by root, its workers would otherwise lose the right to the test's folder.
        settings = "daemon off;" + ("user root;" if os.geteuid() == 0 else "")
        command = [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf", "-g", settings]
        self.proxy = processes.start(command, port)

    def _replica(self, port=None):
        url = f"redis://127.0.0.1:{self.redis.port}"
        return self._processes.service("--redis-url", url, workers=2, port=port)

    def faults(self):
        """Does one thing to the cluster at a time, and names it."""
        yield "no fault"
        os.kill(self.replicas[0].workers()[0], signal.SIGKILL)
        yield "a worker killed"
        self.replicas[1].kill()
        yield "a replica killed"
        self.replicas[1] = self._replica(self.replicas[1].port)
        self.redis.process.send_signal(signal.SIGSTOP)
        yield "Redis frozen"
        self.redis.kill()
        yield "Redis killed"
        self.redis = self._processes.redis(*self._redis_options, port=self.redis.port)
        wait_until(lambda: self.proxy.call("/healthz").body["redis"] == "up")
        yield "Redis restarted"
        self.replicas[0].process.terminate()
        yield "a replica stopped with SIGTERM"

    @contextmanager
    def load(self, clients=4, most=100_000):
        """Yields a growing list of (whether the answer was right, its seconds)."""
        url, outcomes, done = f"{self.proxy.url}/v1/diagnose", [], threading.Event()
        right = [self.proxy.call("/v1/diagnose", request).content for request in REQUESTS]

        def ask():
            with requests.Session() as session:
                for turn in range(most):
                    started, kind = time.perf_counter(), turn % len(REQUESTS)
                    try:
                        answer = session.post(url, json=REQUESTS[kind], timeout=30).content
                    except requests.RequestException:
                        answer = None
                    outcomes.append((answer == right[kind], time.perf_counter() - started))
                    if done.is_set():
                        return

        threads = [threading.Thread(target=ask) for _ in range(clients)]
        for thread in threads:
            thread.start()
        try:
            yield outcomes
        finally:
            done.set()
            for thread in threads:
                thread.join()
