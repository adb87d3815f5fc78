// Includes cuRAND's real header, which off the GPU declares two of the emulator's names itself.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>
#include <library_types.h>
#include <vector_functions.h>

#define threadIdx curand_threadIdx
#define blockDim curand_blockDim
#include_next <curand_kernel.h>
#undef threadIdx
#undef blockDim
