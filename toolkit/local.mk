## Gives simtcc's folder the shape of a CUDA toolkit, for builds that take CUDA_PATH or that link with g++.
TOOLKIT_NAMES = cuda cudart cudart_static cudadevrt cublas cublas_static cublasLt cublasLt_static culibos \
    curand curand_static nvToolsExt
## Headers that host files include from habit. simtcc itself takes those that it lacks as empty.
TOOLKIT_ALIASES = builtin_types device_functions device_launch_parameters driver_functions host_defines \
    math_functions vector_functions

dist_pkgdata_DATA = toolkit/toolchain.cmake
EXTRA_DIST += toolkit/alias.h toolkit/library.ld

install-exec-hook:
	$(MKDIR_P) "$(DESTDIR)$(simthomedir)/bin" "$(DESTDIR)$(simthomedir)/lib64"
	ln -sfr "$(DESTDIR)$(bindir)/simtcc" "$(DESTDIR)$(simthomedir)/bin/nvcc"
	for name in $(TOOLKIT_NAMES); do \
	    $(INSTALL_DATA) $(srcdir)/toolkit/library.ld "$(DESTDIR)$(simthomedir)/lib64/lib$$name.a" || exit; \
	done

install-data-hook:
	for name in $(TOOLKIT_ALIASES); do \
	    $(INSTALL_DATA) $(srcdir)/toolkit/alias.h "$(DESTDIR)$(simthomedir)/include/$$name.h" || exit; \
	done
