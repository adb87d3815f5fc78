#pragma once

#ifdef __CUDACC__
#define NQUEENS_HOST_DEVICE __host__ __device__
#else
#define NQUEENS_HOST_DEVICE
#endif

// For loops where unrolling would buy a GPU nothing, and cost it registers.
#ifdef __CUDA_ARCH__
#define NQUEENS_ROLLED_ON_DEVICE _Pragma("unroll 1")
#else
#define NQUEENS_ROLLED_ON_DEVICE
#endif
