"""Encoders, regressors, evaluation, ONNX and the model file."""
