"""The sections of a model file as ONNX nodes. They compute in float64."""
