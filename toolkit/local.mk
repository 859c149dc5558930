## Gives simtcc's folder the shape of a CUDA toolkit, for builds that take CUDA_PATH or that link with g++.
TOOLKIT_NAMES = cuda cudart cudart_static cudadevrt cublas cublas_static curand curand_static nvToolsExt

dist_pkgdata_DATA = toolkit/toolchain.cmake
EXTRA_DIST += toolkit/library.ld

install-exec-hook:
	$(MKDIR_P) "$(DESTDIR)$(simthomedir)/bin" "$(DESTDIR)$(simthomedir)/lib64"
	ln -sfr "$(DESTDIR)$(bindir)/simtcc" "$(DESTDIR)$(simthomedir)/bin/nvcc"
	for name in $(TOOLKIT_NAMES); do \
	    $(INSTALL_DATA) $(srcdir)/toolkit/library.ld "$(DESTDIR)$(simthomedir)/lib64/lib$$name.a" || exit; \
	done

uninstall-hook:
	rm -rf "$(DESTDIR)$(simthomedir)/bin" "$(DESTDIR)$(simthomedir)/lib64"
