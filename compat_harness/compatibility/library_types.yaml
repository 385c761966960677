# The inference libraries. Each serves from the package `since` up to the next row. `types` are the public ones in the
# library's source, at the versions that those packages ask for. `model` is the type of an imported model, and
# `model_members` are those of its members that a later library's model lacks.
- name: Barracuda
  since: 0.0.0
  # An assembly definition may name it by this.
  assembly_guid: 5c2b5ba89f9e74e418232e154bc5cc7a
  model: NNModel
  model_members: [modelData, CreateWorker]
  # These serve to make a model from ONNX as the game runs.
  converters: [ONNXModelConverter, ONNXModelImporter, NNModelData, modelData]
  types: [AllocScope, AllocatorMemoryInfo, ArrayTensorData, BLASPlugin, BLASPluginFactory, BarracudaArray,
          BarracudaArrayFromManagedArray, BarracudaTextureUtils, BarracudaWorkerFactory, BurstBLAS, BurstCPUOps,
          BurstTensorData, CSharpBLAS, CompareOps, CompareOpsUtils, ComputeDebugUtils, ComputeFunc, ComputeHelper,
          ComputeInfo, ComputeKernel, ComputeKernelLibrary, ComputeOps, ComputeShaderSingleton, ComputeTensorData,
          ComputeVarsWithSharedModel, D, DataType, DefaultTensorAllocator, DefaultVars,
          DeprecatedTensorDataExtensions, DeprecatedTensorExtensions, DeprecatedTestSetExtensions,
          DeprecatedWorkerExtensions, DispatchInfo, GenericVars, GenericVarsWithPreallocation, GenericVarsWithReuse,
          GenericWorker, IAllocatorStatistics, IDependableMemoryResource, IDependableTensorData, IModelCompiler,
          IModelExecutionsReporter, IOps, IOpsStatistics, ITensorAllocator, ITensorData, ITensorDataStatistics,
          ITensorStatistics, IUniqueResource, IVars, IVarsStatistics, IWorker, JSONTensor, JSONTensorShape,
          JSONTestSet, Layer, LayerExecutionReport, LinearLayerFusing, MacBLAS, MathfEx, MatrixUtils,
          MemoryPeakSummary, MemorySnapshotReport, MemorySnapshotsReport, Model, ModelAnalyzer, ModelBuilder,
          ModelExecutionReport, ModelExecutionsReporter, ModelExtensions, ModelLoader, ModelMetadataExtensions,
          ModelOptimizer, ModelWriter, NNModel, NNModelData, NNModelEditor, NNModelExtensions, NNModelImporter,
          ONNXLayout, ONNXModelConverter, ONNXModelImporter, ONNXModelImporterEditor, ONNXModelTensors,
          ONNXNodeWrapper, ONNXTensor, OnnxImportException, OnnxLayerImportException, PixelShaderOps,
          PixelShaderSingleton, PrecompiledComputeOps, RawTestSet, RecurrentState, ReferenceCPUOps,
          ReferenceComputeOps, SharedArrayTensorData, SharedComputeTensorData, StaticLayerOppComplexity, StatsOps,
          StringCache, TempMemoryInfo, TempMemoryStatistics, Tensor, TensorCachingAllocator,
          TensorCachingByShapeAllocator, TensorDataMemoryInfo, TensorExtensions, TensorIterator, TensorMemoryInfo,
          TensorOperatorNewAllocator, TensorShape, TestSet, TestSetLoader, TextureAsTensorData, TextureFormatUtils,
          TextureTensorData, UniqueResourceId, UnsafeArrayCPUOps, UnsafeArrayTensorData, VariableTensor, VerboseOps,
          WaitForCompletion, WorkerExtensions, WorkerFactory, iOSBLAS]
- name: Sentis 1
  since: 3.0.0-exp.1
  assembly_guid: c98377141161c7746a178fb5cb1af075
  model: ModelAsset
  model_members: [modelAssetData, modelWeightsChunks, CreateWorker]
  converters: [ONNXModelConverter, ModelAssetData, ModelAssetWeightsData, modelAssetData, modelWeightsChunks]
  types: [AllocScope, ArrayTensorData, BackendType, BurstJobsCastTensor, BurstTensorData, CPUBackend, CPUOps,
          Channel, ChannelSwizzle, ComputeInfo, ComputeShaderSingleton, ComputeTensorData, CoordOrigin, DataType,
          DeviceType, DimType, ExecutionContext, GPUCommandBufferBackend, GPUCommandBufferOps, GPUComputeBackend,
          GPUComputeOps, GPUPixelBackend, GPUPixelBurstJobs, GPUPixelOps, GenericWorker, IBackend,
          IConvertibleToArrayTensorData, IConvertibleToBurstTensorData, IConvertibleToComputeTensorData,
          IDependableMemoryResource, IOpImporter, IReadableTensorData, ITensorAllocator, ITensorData, IVars,
          IWorker, Model, ModelAsset, ModelAssetData, ModelAssetExtensions, ModelAssetWeightsData, ModelExtensions,
          ModelLoader, ModelWriter, NativeTensorArray, NativeTensorArrayFromManagedArray, NonDeterministicOutput,
          ONNXModelConverter, OnnxImportException, OnnxLayerImportException, OpImportAttribute, OperatorNode, Ops,
          PixelShaderSingleton, Random, SharedArrayTensorData, SymbolicTensorDim, SymbolicTensorShape, Tensor,
          TensorCachingAllocator, TensorExtensions, TensorFloat, TensorIndex, TensorInt, TensorLayout,
          TensorNDIterator, TensorShape, TextureConverter, TextureTensorData, TextureTransform, WorkerExtensions,
          WorkerFactory]
# Inference Engine 2 has the same types.
- name: Sentis 2
  since: 3.0.0
  assembly_guid: c98377141161c7746a178fb5cb1af075
  model: ModelAsset
  types: [BackendType, CPUTensorData, Channel, ChannelSwizzle, CommandBufferWorkerExtensions, ComputeTensorData,
          Constant, CoordOrigin, DataType, DeviceType, DynamicTensorShape, Functional, FunctionalExtensions,
          FunctionalGraph, FunctionalTensor, IONNXMetadataImportCallbackReceiver, ITensorData, Layer, Model,
          ModelAsset, ModelLoader, ModelQuantizer, ModelWriter, NativeTensorArray,
          NativeTensorArrayFromManagedArray, ONNXModelMetadata, QuantizationType, Random, Tensor, TensorLayout,
          TensorShape, TextureConverter, TextureTensorData, TextureTransform, Worker]
