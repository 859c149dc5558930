/* Stands in for one of the CUDA toolkit's libraries when another compiler links. */
GROUP(../libsimt.a AS_NEEDED(-lsleef -lm))
