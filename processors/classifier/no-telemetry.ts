// ONNX Runtime would otherwise keep a device id and report to its maker. It reads the process's environment, which
// only the main thread can change, so that thread must import this before it starts another that loads a model.
process.env.ORT_DISABLE_TELEMETRY = '1';
