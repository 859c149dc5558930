# A project as people write them for nvcc.
cmake_minimum_required(VERSION 3.18)
project(scaling LANGUAGES C CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(kernels STATIC source/kernels.cu source/table.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "70;86")
target_compile_features(kernels PUBLIC cxx_std_14 cuda_std_17)
target_compile_definitions(kernels PRIVATE OFFSET=5)
target_compile_options(kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda -Wall -fno-plt>)
target_include_directories(kernels PUBLIC include)

add_executable(linked-by-host source/main.cpp source/checksum.c)
set_target_properties(linked-by-host PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_link_libraries(linked-by-host PRIVATE kernels CUDA::cudart)

configure_file(source/main.cpp main.cu COPYONLY)
add_executable(linked-by-nvcc ${CMAKE_CURRENT_BINARY_DIR}/main.cu source/checksum.c)
target_link_libraries(linked-by-nvcc PRIVATE kernels)
