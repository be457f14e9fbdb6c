"""Figures and maps against SciPy and the command line."""

import json
import math
import pickle
import subprocess

import numpy as np
import pointgrade
import pytest
from conftest import command, write_ply
from scipy.spatial import KDTree

BT709 = np.array([[0.2126, 0.7152, 0.0722], [-0.1146, -0.3854, 0.5], [0.5, -0.4542, -0.0458]])


def test_metrics_equal_scipy(pair):
    a, b = (cloud.astype(float) for cloud in pair)
    clouds = [pointgrade.Cloud(cloud, reflectance=cloud[:, 5] * 100) for cloud in (a, b)]
    metrics = pointgrade.metrics(*clouds, peak=100, threshold=0.6)
    ways = {}
    for direction, own, other in ("forward", a, b), ("backward", b, a):
        distances, nearest = KDTree(other[:, :3]).query(own[:, :3])
        difference = own[:, 3:] - other[nearest, 3:]
        y, cb, cr = -10 * np.log10(np.mean((difference @ BT709.T / 255) ** 2, axis=0))
        ways[direction] = np.mean(distances**2), np.mean(distances <= 0.6), (y, cb, cr)
        expected = {
            "mean": distances.mean(),
            "rms": np.sqrt(np.mean(distances**2)),
            "p95": np.percentile(distances, 95),
            "max": distances.max(),
            "d1_psnr": 10 * np.log10(3 * 100**2 / np.mean(distances**2)),
            "y_psnr": y,
            "yuv_psnr": (6 * y + cb + cr) / 8,
            "reflectance_psnr": 10 * np.log10(65535**2 / np.mean((difference[:, 2] * 100) ** 2)),
        }
        assert {name: metrics[direction][name] for name in expected} == pytest.approx(expected, rel=1e-6)
    (lost, recall, forward), (wrong, precision, backward) = ways.values()
    expected = {
        "d1_mse": max(lost, wrong),
        "chamfer": lost + wrong,
        "precision": precision,
        "recall": recall,
        "f_score": 2 * precision * recall / (precision + recall),
        "yuv_psnr": np.minimum(forward, backward) @ [6, 1, 1] / 8,
    }
    assert {name: metrics[name] for name in expected} == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, ""),
        ({"peak": 255, "threshold": 0.5, "model": "geometry"}, "--peak 255 --threshold 0.5 --model geometry"),
        ({"ignore": "color,reflectance", "screen": 300}, "--ignore color,reflectance --screen 300"),
        ({"align": True, "ignore": ["color"]}, "--align --ignore color"),
    ],
)
def test_every_way_gives_the_result_of_the_command_line(files, pair, options, words):
    printed = subprocess.check_output([command("pointgrade"), "score", *files, "--json", *words.split()])
    result = pointgrade.score(*files, **options)
    assert json.loads(json.dumps(result.to_dict())) == json.loads(printed)
    assert pointgrade.Reference(files[0]).score(pointgrade.read(files[1]), **options) == result
    assert pointgrade.score(*pair, **options).score == pytest.approx(result.score, abs=1e-4)
    shared = {name: options[name] for name in options.keys() & {"peak", "threshold", "align"}}
    assert pointgrade.metrics(*files, **shared) == result.metrics


def test_the_types_name_every_field(pair):
    cloud = pointgrade.Cloud(pair[0], reflectance=pair[0][:, 3])
    result = pointgrade.score(cloud, cloud, align=True)
    assert result.to_dict().keys() <= pointgrade.Result.__annotations__.keys()
    assert result.metrics.keys() == pointgrade.Metrics.__annotations__.keys()
    assert result.metrics["forward"].keys() == pointgrade.OneWay.__annotations__.keys()


def test_no_error_is_an_infinite_psnr(pair):
    result = pointgrade.score(pair[0], pair[0])
    assert (result.score, result.metrics["d1_psnr"], result.metrics["y_psnr"]) == (5, math.inf, math.inf)
    assert repr(result).startswith("<Result 'distorted': score 5.00 (")


def test_faults_have_codes(pair):
    result = pointgrade.score(pair[0], pair[0][:, :3])
    assert [fault["code"] for fault in result.faults] == ["color_lost"]
    assert result.faults[0]["message"] in result.notes
    assert "color_lost" in repr(result)
    assert pointgrade.score(pair[0], pair[0][:, :3], ignore="color").faults == []


def test_normals_in_every_form(tmp_path, pair):
    sheet = pair[0][:, :3] * np.float32([1, 1, 0])
    normals = np.tile(np.float32([0, 0.6, 0.8]), (len(sheet), 1))
    file = write_ply(tmp_path / "n.ply", np.hstack([sheet, normals])[::-1], ("nx", "ny", "nz"))
    raised = sheet + np.float32([0, 0, 0.5])
    found = [pointgrade.metrics(pointgrade.Cloud(sheet, normals=normals), raised)]
    for given in normals, file, pointgrade.read(file):
        found.append(pointgrade.metrics(sheet, raised, normals=given))
        found.append(pickle.loads(pickle.dumps(pointgrade.Reference(sheet, normals=given))).score(raised).metrics)
    assert [metrics["d2_mse"] for metrics in found] == pytest.approx([0.4**2] * 7)
    with pytest.raises(pointgrade.CloudError, match="cannot take normals"):
        pointgrade.metrics(raised, sheet, normals=file)


def test_maps_keep_the_rows_of_the_input(pair):
    a, b = (np.insert(cloud, [0, 5, 5, len(cloud)], np.nan, axis=0) for cloud in pair)
    b[9] = b[20]
    result = pointgrade.score(a, b, maps=True, point_maps=True)
    for direction, own, other in ("forward", a, b), ("backward", b, a):
        finite = np.isfinite(own[:, 0])
        distances, _ = KDTree(other[np.isfinite(other[:, 0]), :3]).query(own[finite, :3])
        maps, points = result.maps[direction], result.point_maps[direction]
        assert maps.keys() == {"quality", "color", "curvature", "roughness", "geometry", "overall"}
        assert all(np.array_equal(np.isfinite(values), finite) for values in maps.values())
        assert 1 <= np.nanmin(maps["quality"]) <= np.nanmax(maps["quality"]) <= 5
        assert points["geometry"][finite] * result.radius == pytest.approx(distances, rel=1e-5)
        matched = other[points["nearest"][finite], :3]
        assert np.linalg.norm(own[finite, :3] - matched, axis=1) == pytest.approx(distances, rel=1e-5)
        assert (points["nearest"][~finite] == -1).all()
    assert all(region.keys() == pointgrade.Region.__annotations__.keys() for region in result.regions)
    assert pointgrade.score(a, b).maps is None


def test_everything_pickles(pair):
    a, b = (cloud.astype(float) * [1, 1, 1, 4, 4, 4] + [5e5, 5e6, 0, 0, 0, 0] for cloud in pair)
    result = pointgrade.score(a, b, maps=True)
    reference, cloud, copy = pickle.loads(
        pickle.dumps([pointgrade.Reference(a), pointgrade.Cloud(b, name="distorted"), result])
    )
    assert reference.score(cloud) == result == copy
    assert np.array_equal(copy.maps["backward"]["quality"], result.maps["backward"]["quality"])


def test_bd_rate():
    rates, qualities = np.array([0.1, 0.25, 0.9, 2]), [30, 34.5, 36, 41]
    assert pointgrade.bd_rate(rates, qualities, rates * 0.8, qualities) == pytest.approx(-20)
    with pytest.warns(UserWarning, match="only 50%"):
        pointgrade.bd_rate(rates, qualities, [1, 2], [35.5, 41])
    with pytest.raises(ValueError, match="overlap"):
        pointgrade.bd_rate(rates, qualities, [1, 2], [50, 60])
    with pytest.raises(ValueError, match="4 rates but 3 qualities"):
        pointgrade.bd_rate(rates, qualities[1:], rates, qualities)
