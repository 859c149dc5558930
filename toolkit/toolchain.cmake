# Makes simtcc the CUDA compiler of a CMake project:
#
#     cmake -DCMAKE_TOOLCHAIN_FILE=PREFIX/share/simtcc/toolchain.cmake ...
#
# CMake knows only nvcc and clang. simtcc takes nvcc's flags, so this file gives CMake the answers that it would
# otherwise get by probing nvcc.

get_filename_component(SIMTCC_HOME "${CMAKE_CURRENT_LIST_DIR}/../../lib/simtcc" ABSOLUTE)

set(CMAKE_CUDA_COMPILER "${SIMTCC_HOME}/bin/nvcc" CACHE FILEPATH "The CUDA compiler")
set(CMAKE_CUDA_COMPILER_ID NVIDIA)
set(CMAKE_CUDA_COMPILER_ID_RUN TRUE)
set(CMAKE_CUDA_COMPILER_FORCED TRUE)
set(CMAKE_CUDA_COMPILER_VERSION 13.0.0)
set(CMAKE_CUDA_SIMULATE_ID GNU)
set(CMAKE_CUDA_SIZEOF_DATA_PTR 8)
set(CMAKE_CUDA_COMPILER_ABI ELF)

set(CMAKE_CUDA_STANDARD_COMPUTED_DEFAULT 17)
set(CMAKE_CUDA_EXTENSIONS_COMPUTED_DEFAULT ON)
set(CMAKE_CUDA_COMPILE_FEATURES "")
foreach(simtcc_standard 03 11 14 17 20)
    set(CMAKE_CUDA${simtcc_standard}_COMPILE_FEATURES cuda_std_${simtcc_standard})
    list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_${simtcc_standard})
endforeach()
foreach(simtcc_choice ALL ALL_MAJOR NATIVE)
    set(CMAKE_CUDA_ARCHITECTURES_${simtcc_choice} 90)
endforeach()

# What CMake reads from the output of `nvcc -v`: the headers, the libraries, the command that links, and the default
# architecture.
set(CMAKE_CUDA_COMPILER_PRODUCED_OUTPUT "#$ INCLUDES=\"-I${SIMTCC_HOME}/include\"
#$ LIBRARIES=-lcudart_static
\"${CMAKE_CUDA_COMPILER}\" -lcudart_static
#$ cicc -arch compute_90
")

# For targets that g++ links, and for find_package(CUDAToolkit).
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "${SIMTCC_HOME}/lib64")
set(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT "${SIMTCC_HOME}")
set(CMAKE_CUDA_COMPILER_LIBRARY_ROOT "${SIMTCC_HOME}")
set(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION "${CMAKE_CUDA_COMPILER_VERSION}")
set(CUDA_CUDART "${SIMTCC_HOME}/lib64/libcudart.a" CACHE FILEPATH "The CUDA runtime")

# For the older find_package(CUDA).
set(CUDA_TOOLKIT_ROOT_DIR "${SIMTCC_HOME}" CACHE PATH "The CUDA toolkit")
