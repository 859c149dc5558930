/* C that is not C++. */
double checksum(const float *values, int count)
{
    double new = 0;
    for (int i = 0; i < count; i++)
        new += values[i];
    return new;
}
