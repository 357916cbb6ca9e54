import pytest

from sketchglass_host.micro import measure
from sketchglass_host.micro.interpreter import VARIABLE


@pytest.mark.usefixtures("micropython")
def test_the_benchmark_sees_every_sample_and_frame_and_idle_passes_make_no_garbage():
    costs, reason = measure(runs=1)
    assert not reason
    assert costs.touch_sample.events == 833
    assert costs.sand_frame.events >= 200
    for cost in (costs.touch_sample, costs.sand_frame):
        assert 0 < cost.us < cost.all_us
        assert cost.idle_bytes == 0 < cost.all_bytes


def test_without_micropython_the_benchmark_says_why(monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "missing"))
    costs, reason = measure()
    assert costs is None
    assert "no program" in reason
