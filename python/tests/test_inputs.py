"""Paths and arrays of every kind, good and bad."""

import pickle

import numpy as np
import pointgrade
import pytest


class Tensor:
    """Behaves as a PyTorch tensor that tracks gradients."""

    def __init__(self, array, tracked=True):
        self.array, self.tracked, self.dtype = array, tracked, "torch.float32"

    def detach(self):
        return Tensor(self.array, tracked=False)

    def __array__(self, dtype=None, copy=None):
        assert not self.tracked
        return self.array


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize(
    "convert",
    [
        *(lambda a, kind=kind: a.astype(kind) for kind in [*"BhHiIqQedg", ">f4", ">i8"]),
        np.asfortranarray,
        lambda a: np.repeat(a, 2, axis=0)[::2],
        lambda a: a[::-1],
        lambda a: a.tolist(),
        memoryview,
        unaligned,
        Tensor,
    ],
)
def test_any_number_type_and_layout(pair, convert):
    a, b = (cloud.round() for cloud in pair)
    assert pointgrade.metrics(convert(a), convert(b)) == pointgrade.metrics(a, b)
    assert pointgrade.metrics(convert(a[:, :3].copy()), b) == pointgrade.metrics(a[:, :3], b)


def test_colors_follow_the_rules_of_files(pair):
    xyz, rgb = pair[0][:, :3], pair[0][:, 3:]
    for colors in rgb.astype(np.uint8), rgb / 255, rgb.astype(int), (rgb * 257).astype(np.uint16):
        assert np.array_equal(pointgrade.Cloud(xyz, colors=colors).colors, rgb)


def test_color_bits_overrule_the_guess(pair):
    a, b = (cloud.round().astype(np.uint16) for cloud in pair)
    dark = [pointgrade.Cloud(c[:, :3], colors=(c[:, 3:] // 4).astype(np.uint8)) for c in (a, b)]
    assert pointgrade.metrics(a, b, color_bits=10) == pointgrade.metrics(*dark) != pointgrade.metrics(a, b)


def test_survey_coordinates_keep_their_precision(pair):
    far = pair[0][:, :3].astype(float) + np.array([500_000, 5_400_000, 0])
    assert np.abs(pointgrade.Cloud(far).positions - far).max() < 1e-9
    assert pointgrade.metrics(far, far + np.array([0, 0.01, 0]))["hausdorff"] == pytest.approx(0.01, rel=1e-2)


def test_read_gives_the_arrays(files, pair):
    cloud = pointgrade.read(files[0])
    assert np.allclose(cloud.positions, pair[0][:, :3])
    assert np.array_equal(cloud.colors, pair[0][:, 3:])
    assert cloud.normals is None and cloud.reflectance is None
    assert repr(cloud) == f"<Cloud {str(files[0])!r}: 3000 points, colors>"


def test_a_cloud_copies_its_arrays(pair):
    xyz = pair[0][:, :3].copy()
    cloud = pointgrade.Cloud(xyz, normals=xyz, reflectance=xyz[:, :1])
    xyz[:] = 0
    assert np.array_equal(cloud.positions, pair[0][:, :3])
    assert np.array_equal(cloud.normals, pair[0][:, :3])
    assert np.array_equal(cloud.reflectance, pair[0][:, 0])


@pytest.mark.parametrize(
    ("cloud", "error", "words"),
    [
        (np.zeros((5, 2)), ValueError, r"distorted: the shape .* not \(5, 2\)"),
        (np.zeros((3, 50)), ValueError, "shape"),
        (np.zeros(3), ValueError, "shape"),
        (np.zeros((1, 5, 3)), ValueError, "shape"),
        (np.zeros((0, 3)), pointgrade.CloudError, "no points"),
        (np.full((5, 3), np.nan), pointgrade.CloudError, "finite"),
        (np.zeros((5, 3), complex), TypeError, "complex"),
        ([["a", "b", "c"]], TypeError, "real numbers"),
        (None, TypeError, "NoneType"),
        ("missing.ply", FileNotFoundError, "missing.ply"),
        (".", IsADirectoryError, "folder"),
    ],
)
def test_bad_clouds(pair, cloud, error, words):
    for function in pointgrade.score, pointgrade.metrics:
        with pytest.raises(error, match=words):
            function(pair[0], cloud)


@pytest.mark.parametrize("attribute", ["colors", "normals", "reflectance"])
def test_attributes_of_the_wrong_shape(attribute):
    with pytest.raises(ValueError, match=f"the {attribute} must have shape"):
        pointgrade.Cloud(np.ones((4, 3)), **{attribute: np.ones((3, 4))})


def test_a_damaged_file_is_named(files):
    files[1].write_bytes(files[1].read_bytes()[:5000])
    with pytest.raises(pointgrade.CloudError) as caught:
        pointgrade.score(*files)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.file, str(copy)) == (str(files[1]), str(caught.value))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"peak": 0}, ValueError, "peak"),
        ({"threshold": float("nan")}, ValueError, "threshold"),
        ({"screen": -1}, ValueError, "screen"),
        ({"color_bits": 300}, ValueError, "color_bits"),
        ({"ignore": ["colour"]}, ValueError, "colour"),
        ({"model": "best"}, pointgrade.ModelError, "best"),
        ({"normals": np.ones((7, 3))}, ValueError, "normals must have shape"),
        ({"peak": "1023"}, TypeError, "peak must be a number"),
    ],
)
def test_bad_options(pair, options, error, words):
    with pytest.raises(error, match=words):
        pointgrade.score(*pair, **options)
