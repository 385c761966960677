# The ONNX operators that each inference library imports. A row holds what the row above it holds, and what it `adds`.
# README.md, beside it, explains the keys and how they were read.

com.unity.barracuda:
  title: Barracuda
  source_from: 0.4.0-preview
  keeps_constants_from: 0.5.0-preview
  refuses_from: 0.6.0-preview
  rows:
    - first: 0.3.0-preview
      last: 0.3.1-preview
      adds: [Add, And, AveragePool, BatchNormalization, Cast, Concat, Constant, Conv, ConvTranspose, Div, Dropout, Elu,
             Equal, Flatten, Gemm, GlobalAveragePool, GlobalMaxPool, Greater, Identity, InstanceNormalization,
             LeakyRelu, Less, MatMul, Max, MaxPool, Mean, Min, Mul, Not, Or, Pad, Pow, Relu, Reshape, Selu, Sigmoid,
             Slice, Softmax, Squeeze, Sub, Sum, Swish, Tanh, Unsqueeze, Upsample, Xor]
    - first: 0.3.2-preview
      last: 0.4.0-preview
      adds: [Clip, Exp, Log, LogSoftmax, Neg, PRelu, RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike,
             Reciprocal, Sqrt]
    - first: 0.5.0-preview
      last: 0.5.0-preview
      adds: [Abs, Ceil, Floor, Gather, OneHot, ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum, Resize, Round,
             Shape, Transpose]
    - {first: 0.6.0-preview, last: 0.6.3-preview, adds: [LSTM, Multinomial]}
    - {first: 0.7.0-preview, last: 0.7.0-preview, adds: [ImageScaler]}
    - {first: 0.7.1-preview, last: 0.7.1-preview, adds: [DepthToSpace, Expand, SpaceToDepth]}
    - {first: 0.8.0-preview, last: 1.0.4, adds: [LRN]}
    - first: 1.1.0-preview
      last: 1.1.2-preview
      adds: [Acos, Acosh, Asin, Asinh, Atan, Atanh, Cos, Cosh, Sin, Sinh, Tan, TopK]
    - {first: 1.2.0-preview, last: 1.2.0-preview, adds: [ConstantOfShape, NonMaxSuppression, NonZero, Split, Where]}
    - {first: 1.2.1-preview, last: 1.2.1-preview, adds: [ArgMax, ArgMin, LessOrEqual, Tile]}
    - {first: 1.3.0-preview, last: 1.3.2-preview, adds: [Softplus]}
    - {first: 1.3.3-preview, last: 1.3.3-preview, adds: [Sign]}
    - {first: 1.4.0-preview, last: 2.1.0-preview, adds: [MirrorPad, Range]}
    - {first: 2.2.0-preview, last: 2.2.1-preview, adds: [Erf, HardSigmoid]}
    - {first: 2.3.0-preview, last: 3.0.0, adds: [RoiAlign, ScatterND]}

com.unity.sentis:
  title: Sentis
  rows:
    - first: 1.2.0-exp.2
      last: 1.5.0-pre.3
      adds: [Abs, Acos, Acosh, Add, And, ArgMax, ArgMin, Asin, Asinh, Atan, Atanh, AveragePool, BatchNormalization,
             Bernoulli, Cast, CastLike, Ceil, Celu, Clip, Compress, Concat, Constant, ConstantOfShape, Conv,
             ConvTranspose, Cos, Cosh, CumSum, DepthToSpace, Div, Dropout, Einsum, Elu, Equal, Erf, Exp, Expand,
             Flatten, Floor, Gather, GatherElements, GatherND, Gelu, Gemm, GlobalAveragePool, GlobalMaxPool, Greater,
             GreaterOrEqual, HardSigmoid, HardSwish, Hardmax, Identity, ImageScaler, InstanceNormalization, IsInf,
             IsNaN, LRN, LSTM, LayerNormalization, LeakyRelu, Less, LessOrEqual, Log, LogSoftmax, MatMul, Max, MaxPool,
             Mean, Min, Mod, Mul, Multinomial, Neg, NonMaxSuppression, NonZero, Not, OneHot, Or, PRelu, Pad, Pow,
             RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike, Range, Reciprocal, ReduceL1, ReduceL2,
             ReduceLogSum, ReduceLogSumExp, ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum, ReduceSumSquare,
             Relu, Reshape, Resize, RoiAlign, Round, Scatter, ScatterElements, ScatterND, Selu, Shape, Shrink, Sigmoid,
             Sign, Sin, Sinh, Size, Slice, Softmax, Softplus, Softsign, SpaceToDepth, Split, Sqrt, Squeeze, Sub, Sum,
             Swish, Tan, Tanh, ThresholdedRelu, Tile, TopK, Transpose, Trilu, Unsqueeze, Upsample, Where, Xor]
    - {first: 1.6.0-pre.1, last: 2.1.3, adds: [GridSample]}

com.unity.ai.inference:
  title: Inference Engine
  continues: com.unity.sentis
  rows:
    - {first: 2.2.0, last: 2.3.0, adds: [Mish]}
    - first: 2.4.0
      last: 2.4.0
      adds: [BitwiseAnd, BitwiseNot, BitwiseOr, BitwiseXor, BlackmanWindow, DFT, HammingWindow, HannWindow,
             MelWeightMatrix, STFT]
