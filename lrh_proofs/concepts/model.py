"""A language model as the theory sees it: vectors γ(y) for tokens and λ(x) for contexts.

Only this module touches torch and transformers. It imports them by name, on first use, so that the rest of
the package runs and type-checks the same without them.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ..checker.errors import BadInput
from .geometry import Floats

# Up to this size a model runs in float32. A larger one keeps the precision it was saved in, to fit in memory.
_FLOAT32_PARAMETERS = 10**9
_BATCH = 32
# Classes of torch and transformers, which are not imported here.
Network: TypeAlias = Any
Tokenizer: TypeAlias = Any
Tensor: TypeAlias = Any


@dataclass(frozen=True)
class LanguageModel:
    """P(y | x) is proportional to exp(λ(x)ᵀγ(y) + bias(y))."""

    name: str
    revision: str | None  # the hub's commit; a folder has none
    unembedding: Floats  # γ(y), a row for each token
    bias: Floats
    token: Callable[[str], int | None]  # of a word that follows a space; None unless it is one token
    word: Callable[[int], str]
    embed: Callable[[Sequence[str]], Floats]  # λ(x), a row for each context


def load(name: str, revision: str | None = None) -> LanguageModel:
    """Load a causal language model by hub id or from a folder. Code that comes with a model is never run."""
    for package in ("torch", "transformers", "matplotlib"):
        if find_spec(package) is None:
            raise BadInput(f"{package} is missing; install the 'models' extra: pip install -e '.[models]'")
    source = os.path.expanduser(name)
    revision, local = _commit(source, revision)
    network, tokenizer = _pretrained(source, revision, local)
    head = network.get_output_embeddings()
    # Rows past the tokenizer's last token are padding, which no text can produce.
    unembedding = _floats(head.weight[: len(tokenizer)])
    size = len(unembedding)
    bias = np.zeros(size) if getattr(head, "bias", None) is None else _floats(head.bias[:size])
    token, embed = partial(_token, tokenizer, size), partial(_embed, network, tokenizer)
    return LanguageModel(name, revision, unembedding, bias, token, lambda y: tokenizer.decode([y]), embed)


def _commit(name: str, revision: str | None) -> tuple[str | None, bool]:
    """The commit that a hub id names, and whether to use local files only.

    Asking before torch is imported makes a wrong name fail at once.
    """
    if name and os.path.exists(name):
        if not os.path.isfile(Path(name) / "config.json"):
            raise BadInput(f"{name} is not a model's folder: it has no config.json")
        if revision:
            raise BadInput(f"{name} is a folder, and only a model on the hub has revisions")
        return None, True
    hub, errors = import_module("huggingface_hub"), import_module("huggingface_hub.errors")
    hub.logging.set_verbosity_error()
    offline = False
    try:
        # A download would retry for half a minute before it said that there is no network.
        url = hub.hf_hub_url(name, "config.json", revision=revision)
        hub.get_hf_file_metadata(url, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
    except errors.HFValidationError as error:
        raise BadInput(f"unknown model {name!r}: it is neither a folder nor a hub id") from error
    except errors.GatedRepoError as error:
        raise BadInput(f"{name} is gated: accept its licence on the hub, then run 'hf auth login'") from error
    except errors.RevisionNotFoundError as error:
        raise BadInput(f"{name} has no revision {revision!r}") from error
    except errors.HfHubHTTPError as error:  # any other status may pass, and the download retries it
        if error.response.status_code in (401, 403, 404):
            raise BadInput(f"unknown model {name!r}: not a folder, and not open to you on the hub") from error
    except Exception:  # the hub's client lets its HTTP library's own errors through
        offline = True
    try:
        config = hub.hf_hub_download(name, "config.json", revision=revision, local_files_only=offline)
    except errors.LocalEntryNotFoundError as error:
        raise BadInput(
            f"cannot reach the model hub, and {name} is not cached; connect, or give a folder"
        ) from error
    except OSError as error:
        raise BadInput(f"cannot download {name}: {_reason(error)}") from error
    return Path(config).parent.name, offline


def _reason(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _pretrained(name: str, revision: str | None, local: bool) -> tuple[Network, Tokenizer]:
    transformers = import_module("transformers")
    transformers.logging.set_verbosity_error()
    options = {"revision": revision, "local_files_only": local, "trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(name, **options)
        masked = any(kind.endswith("ForMaskedLM") for kind in config.architectures or ())
        if masked or config.is_encoder_decoder:
            raise ValueError("it is not a causal language model")
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        if not tokenizer.encode("a", add_special_tokens=False):
            raise ValueError("it has no tokenizer files")
        network, report = transformers.AutoModelForCausalLM.from_pretrained(
            name, dtype="auto", output_loading_info=True, **options
        )
        if report["missing_keys"]:  # transformers fills them with random numbers
            raise ValueError(
                f"it is not a whole causal language model: {min(report['missing_keys'])} is missing"
            )
    except Exception as error:  # each file format and architecture fails with a class of its own
        raise BadInput(f"cannot load {name}: {_reason(error)}") from error
    return (network.float() if network.num_parameters() <= _FLOAT32_PARAMETERS else network), tokenizer


def _floats(tensor: Tensor) -> Floats:
    array: Floats = tensor.detach().double().numpy()
    return array


def _token(tokenizer: Tokenizer, size: int, word: str) -> int | None:
    # Tokenizers differ on a space at the start of a text, but agree on one between two words.
    before, after = (tokenizer.encode(text, add_special_tokens=False) for text in ("a", f"a {word}"))
    if after[:-1] != before or after[-1] == tokenizer.unk_token_id or after[-1] >= size:
        return None
    return int(after[-1])


def _embed(network: Network, tokenizer: Tokenizer, contexts: Sequence[str]) -> Floats:
    """Whatever the model hands to its output layer at each context's last token."""
    torch = import_module("torch")
    rows: list[Floats] = []

    def last_only(lengths: Tensor, _: object, inputs: tuple[Tensor, ...]) -> Tensor:
        last = inputs[0][torch.arange(len(lengths)), lengths - 1]
        rows.append(_floats(last))
        return last[:, None]  # spares the model the logits of every earlier position

    for start in range(0, len(contexts), _BATCH):
        texts = [torch.tensor(_context_tokens(tokenizer, text)) for text in contexts[start : start + _BATCH]]
        lengths = torch.tensor([len(text) for text in texts])
        padded = torch.nn.utils.rnn.pad_sequence(texts, batch_first=True)
        mask = torch.arange(padded.shape[1]) < lengths[:, None]
        hook = partial(last_only, lengths)
        with torch.inference_mode(), network.get_output_embeddings().register_forward_pre_hook(hook):
            network(input_ids=padded, attention_mask=mask.long(), use_cache=False)
    return np.concatenate(rows)


def _context_tokens(tokenizer: Tokenizer, text: str) -> list[int]:
    """With the start marker, if the model uses one, but with no end marker: the text is to be continued."""
    tokens: list[int] = tokenizer.encode(text)
    return tokens[:-1] if tokens[-1] == tokenizer.eos_token_id else tokens
