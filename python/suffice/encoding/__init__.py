"""Raw tables to numbers, as data that the core replays."""

from suffice.encoding.encoder import Encoder
from suffice.encoding.raw_input import encoded as encoded
from suffice.encoding.raw_input import fit_encoding as fit_encoding
from suffice.encoding.stored import StoredEncoding

__all__ = ["Encoder", "StoredEncoding"]
