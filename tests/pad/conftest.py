import pytest

from support.pad import PadBench


@pytest.fixture
def make_bench():
    benches = []

    def make(**options):
        benches.append(PadBench(**options))
        return benches[-1]

    yield make
    for bench in benches:
        bench.close()


@pytest.fixture
def bench(make_bench):
    return make_bench()


@pytest.fixture
def alone(make_bench):
    return make_bench(table=False)
