"""The model file and ONNX."""

from suffice.interop.model_file import StoredReduction, load, save
from suffice.interop.onnx_export import register_onnx_converters, to_onnx

__all__ = ["StoredReduction", "load", "register_onnx_converters", "save", "to_onnx"]
