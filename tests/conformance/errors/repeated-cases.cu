int choose(int n)
{
    switch (n) {
    case 9: return 0;
    case 1 ... 5: return 1;
    default: return 2;
    case 9: return 3;
    case 0 ... 1: return 4;
    default: return 5;
    }
}
