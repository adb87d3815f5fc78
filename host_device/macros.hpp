// Macros for code that is compiled both for the CPU and for the GPU.
#pragma once

#ifdef __CUDACC__
#define NQUEENS_HOST_DEVICE __host__ __device__
#else
#define NQUEENS_HOST_DEVICE
#endif

// These go before a loop whose unrolling would cost a GPU registers and gain it nothing. The second
// also unrolls it for a CPU.
#ifdef __CUDA_ARCH__
#define NQUEENS_ROLLED_ON_DEVICE _Pragma("unroll 1")
#else
#define NQUEENS_ROLLED_ON_DEVICE
#endif

#ifdef __CUDACC__
#define NQUEENS_UNROLLED_ON_HOST NQUEENS_ROLLED_ON_DEVICE
#else
#define NQUEENS_UNROLLED_ON_HOST _Pragma("GCC unroll 4")
#endif
