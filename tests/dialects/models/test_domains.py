"""A domain's plugin is found on demand."""

import shutil

from command import check, parse


def calling(domain):
    model = parse("g (float[N,3] x) => (y) { y = com.acme.Repeat <times = 2> (x) }")
    model.graph.node[0].domain = domain
    model.opset_import.add(domain=domain, version=1)
    return model


def test_the_plugin_of_a_domain(plugin, tmp_path):
    shutil.copy(plugin, tmp_path / "com.acme.so")
    assert check(calling("com.acme"), "--ops-path", tmp_path).values["y"] == "f32[N, 6]"
    aliased = check(calling("org.other"), "--ops-path", tmp_path, "--alias", "org.other=com.acme")
    assert aliased.values["y"] == "f32[N, 6]"
    assert (
        f"no [lib]org.other.so or [lib]org.so in {tmp_path}" in check(calling("org.other"), "--ops-path", tmp_path).text
    )


def test_a_domain_cannot_name_a_file_elsewhere(plugin, tmp_path):
    shutil.copy(plugin, tmp_path / "outside.so")
    (tmp_path / "ops").mkdir()
    for domain in ["../outside", str(tmp_path / "outside")]:
        assert "no plugin is looked for" in check(calling(domain), "--ops-path", tmp_path / "ops").text


def test_a_domain_can_be_mapped_onto_onnx_s_ops():
    model = parse("g (float[N,3] x) => (y) { y = mine.Transpose (x) }", imports=', "mine" : 13')
    assert check(model, "--alias", "mine=onnx").values["y"] == "f32[3, N]"
