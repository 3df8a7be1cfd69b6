"""Loops that generate text, around decoders that know nothing, and the steps of such loops."""

from typing import Any

import numpy as np
from draft import Draft

import onnx

from .common import microsoft

# Each token's logits are zero, and the caches are passed on as they came.
_LOGITS = """
    axis = Constant <value_ints = [2]> ()
    zeros = Constant <value = float[{words}] {{{zeros}}}> ()
    column = Unsqueeze ({ids}, axis)
    real = Cast <to = 1> (column)
    logits = Mul (real, zeros)
"""
_GPT = """gpt (int32[b, s] input_ids, int32[b, s] position_ids, int32[b, t] attention_mask, float[2, b, 1, p, 4] past_0)
    => (float[b, s, {words}] logits, float[2, b, 1, p, 4] present_0) {{
    {logits}
    present_0 = Identity (past_0)
}}"""
_WHISPER_ENCODER = """encoder (float[b, 4, f] encoder_input_ids, int32[b, s] decoder_input_ids)
    => (float[b, s, {words}] logits, float[b, f, 4] encoder_hidden_states,
        float[b, 1, f, 4] present_key_self_0, float[b, 1, f, 4] present_value_self_0,
        float[b, 1, f, 4] present_key_cross_0, float[b, 1, f, 4] present_value_cross_0) {{
    {logits}
    heads = Constant <value_ints = [1]> ()
    encoder_hidden_states = Transpose <perm = [0, 2, 1]> (encoder_input_ids)
    present_key_self_0 = Unsqueeze (encoder_hidden_states, heads)
    present_value_self_0 = Unsqueeze (encoder_hidden_states, heads)
    present_key_cross_0 = Unsqueeze (encoder_hidden_states, heads)
    present_value_cross_0 = Unsqueeze (encoder_hidden_states, heads)
}}"""
_WHISPER_DECODER = """decoder (int32[b, 1] input_ids,
        float[b, 1, p, 4] past_key_self_0, float[b, 1, p, 4] past_value_self_0,
        float[b, 1, f, 4] past_key_cross_0, float[b, 1, f, 4] past_value_cross_0)
    => (float[b, 1, {words}] logits, float[b, 1, p, 4] present_key_self_0, float[b, 1, p, 4] present_value_self_0) {{
    {logits}
    present_key_self_0 = Identity (past_key_self_0)
    present_value_self_0 = Identity (past_value_self_0)
}}"""


def _graph(template: str, words: int, ids: str = "input_ids") -> onnx.GraphProto:
    logits = _LOGITS.format(words=words, zeros=", ".join("0" * words), ids=ids)
    return onnx.parser.parse_graph(template.format(words=words, logits=logits))


@microsoft("GreedySearch Sampling BeamSearch WhisperBeamSearch")
def search(d: Draft) -> None:
    words, batch, beams = d.number(8, 12), d.dim(), d.number(2, 3)
    attributes: dict[str, Any] = {"eos_token_id": words - 1, "pad_token_id": 0, "vocab_size": d.maybe(words)}
    limits = [d.constant([d.number(7, 9)], np.int32), d.constant([1], np.int32)]
    if "Beam" not in d.op:
        d.call(d.input([batch, d.dim()], np.int32), *limits, decoder=_graph(_GPT, words), **attributes)
        return
    limits += [d.constant([count], np.int32) for count in (beams, d.number(1, beams))]
    limits += [d.constant([1], np.float32) for _ in range(2)]  # the penalties
    if d.op == "BeamSearch":
        x = d.input([batch, d.dim()], np.int32)
        d.call(x, *limits, outputs=d.number(1, 3), decoder=_graph(_GPT, words), **attributes)
        return
    attributes["encoder"] = _graph(_WHISPER_ENCODER, words, "decoder_input_ids")
    attributes["decoder"] = _graph(_WHISPER_DECODER, words)
    prompt = d.maybe_input([batch, d.dim()], np.int32)
    operands = d.input([batch, 4, d.dim()]), *limits, *[None] * 3, prompt
    d.call(*operands, outputs=d.number(1, 3), model_type=2, decoder_start_token_id=1, **attributes)


@microsoft("NGramRepeatBlock")
def block_repeats(d: Draft) -> None:
    batch = d.dim()
    d.call(d.input([batch, d.dim()], np.int64), d.input([batch, d.dim(2, 6)]), ngram_size=d.number(1, 3))


@microsoft("BifurcationDetector")
def bifurcation(d: Draft) -> None:
    source = d.number(2, 5)
    predicted = d.maybe_input([source + 1], np.int64)
    d.may_stay_unknown = predicted is not None
    tokens = d.input([source], np.int64), d.input([d.dim()], np.int64)
    d.call(*tokens, d.input(d.pick([], [1]), np.int64, fill=0), predicted, outputs=2)
