//! Which names of the C library a player may use.

#[derive(Debug, PartialEq, Eq)]
pub enum Import {
    Allowed,
    InputOutput,
    /// Anything else: a function that reaches outside the process, or one that nobody defined.
    Unavailable,
}

/// Each also with `f` or `l` at its end.
const MATHS: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc \
    exp exp10 exp2 expm1 fabs fdim finite floor fma fmax fmin fmod frexp hypot ilogb isinf isnan \
    j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan \
    nearbyint nextafter nexttoward pow remainder remquo rint round scalbln scalbn sin sincos sinh \
    sqrt tan tanh tgamma trunc y0 y1 yn cabs cacos carg casin catan ccos cexp cimag clog conj \
    cpow creal csin csqrt ctan fpclassify signbit";

const PURE: &str = "abs labs llabs div ldiv lldiv imaxabs atof atoi atol atoll strtod strtof \
    strtold strtol strtoll strtoul strtoull strtoimax strtoumax qsort qsort_r bsearch ffs \
    bcmp bcopy bzero index rindex memccpy memchr memcmp memcpy memmem memmove mempcpy memrchr \
    memset stpcpy stpncpy strcasecmp strcasestr strcat strchr strcmp strcoll strcpy strcspn \
    strerror strlcat strlcpy strlen strncasecmp strncat strncmp strncpy strnlen strpbrk strrchr \
    strsep strspn strstr strtok strtok_r strxfrm wcscat wcschr wcscmp wcscpy wcslen \
    sprintf snprintf vsprintf vsnprintf sscanf vsscanf \
    isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace \
    isupper isxdigit toascii tolower toupper \
    difftime gmtime gmtime_r localtime localtime_r mktime asctime ctime strftime \
    setjmp longjmp exit Exit";

/// What `runtime.c` replaces: the sources of chance, the clocks, and the rest.
const CHANCE: &str = "rand rand_r random lrand48 nrand48 mrand48 jrand48 drand48 erand48 \
    arc4random arc4random_uniform rps_random";
const CLOCKS: &str = "time clock gettimeofday clock_gettime timespec_get GetTickCount";
const RUNTIME: &str = "srand srandom srand48 lcong48 seed48 initstate setstate randomize getpid \
    sleep usleep nanosleep delay Sleep malloc calloc realloc free strdup strndup abort raise \
    assert_fail assert_rtn memset_pattern4 memset_pattern8 memset_pattern16";

/// What compilers and headers use on their own account. Each symbol has an underscore before this.
const IMPLIED: &str = "GLOBAL_OFFSET_TABLE_ ctype_b_loc ctype_tolower_loc ctype_toupper_loc \
    errno_location error stack_chk_fail stack_chk_guard tls_get_addr tlv_bootstrap maskrune \
    DefaultRuneLocale chkstk_darwin sincos_stret sincosf_stret sinpi sinpif cospi cospif tanpi \
    tanpif sincospi_stret sincospif_stret fpclassifyd isfinited isfinitef isinfd isnand signbitd";

/// The compiler's arithmetic helpers, such as `__divti3` and `__popcountdi2`, begin so.
const ARITHMETIC: &str = "add sub mul div udiv mod umod neg pow popcount parity clz ctz ffs \
    extend trunc fix float eq ne ge gt le lt unord";

const INPUT_OUTPUT: &str = "printf fprintf dprintf vprintf vfprintf vdprintf wprintf fwprintf \
    scanf fscanf vscanf vfscanf wscanf fwscanf puts fputs putc fputc putchar putw putwchar gets \
    fgets getc fgetc getchar getw getwchar getch getche ungetc getline getdelim perror fopen \
    freopen fdopen fmemopen fclose fflush fread fwrite fseek fseeko ftell ftello fgetpos fsetpos \
    rewind feof ferror clearerr fileno setbuf setvbuf tmpfile tmpnam mkstemp remove rename popen \
    pclose system open openat creat close read write pread pwrite readv writev lseek stat fstat \
    lstat access unlink mkdir rmdir opendir readdir pipe dup dup2 ioctl socket connect send recv \
    syslog stdin stdout stderr kbhit putch cputs cprintf cscanf clrscr gotoxy textcolor \
    textbackground printf_s scanf_s";

fn listed(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|word| word == name)
}

/// The name that the student wrote, for a symbol such as `__isoc99_scanf` or `__printf_chk`.
pub fn as_written(symbol: &str) -> &str {
    let name = symbol.split('$').next().unwrap_or(symbol);
    let mut prefixes = ["__isoc99_", "__isoc23_", "_IO_", "___", "__", "_"].into_iter();
    let name = prefixes.find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let name = if name == "stack_chk_fail" { name } else { name.trim_end_matches("_chk") };
    match name {
        "stdinp" | "stdoutp" | "stderrp" => &name[..name.len() - 1],
        _ => name.strip_suffix("64").filter(|&base| listed(INPUT_OUTPUT, base)).unwrap_or(name),
    }
}

pub fn classify(symbol: &str) -> Import {
    let name = as_written(symbol);
    let is_maths =
        listed(MATHS, name) || name.strip_suffix(['f', 'l']).is_some_and(|n| listed(MATHS, n));
    let is_implied = symbol.starts_with('_') && listed(IMPLIED, name);
    if listed(INPUT_OUTPUT, name.trim_end_matches("_unlocked")) {
        Import::InputOutput
    } else if is_maths
        || is_implied
        || is_arithmetic(symbol)
        || [PURE, CHANCE, CLOCKS, RUNTIME].iter().any(|list| listed(list, name))
    {
        Import::Allowed
    } else {
        Import::Unavailable
    }
}

pub fn is_chance(symbol: &str) -> bool {
    listed(CHANCE, as_written(symbol))
}

pub fn is_clock(symbol: &str) -> bool {
    listed(CLOCKS, as_written(symbol))
}

/// Such a helper ends in a machine mode, such as `ti` or `df`, and perhaps a count of operands.
fn is_arithmetic(symbol: &str) -> bool {
    let Some(name) = symbol.strip_prefix("__") else {
        return false;
    };
    let mode = name.trim_end_matches(['2', '3', '4']).strip_suffix(['i', 'f', 'c']);
    mode.is_some_and(|rest| rest.ends_with(['s', 'd', 't', 'x']))
        && ARITHMETIC.split_ascii_whitespace().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all(symbols: &str, expected: &Import) {
        for symbol in symbols.split(' ') {
            assert_eq!(&classify(symbol), expected, "{symbol}");
        }
    }

    #[test]
    fn a_symbol_is_judged_by_the_name_that_the_student_wrote() {
        let pure = "sqrtf erf __isoc99_sscanf __isoc23_strtol __sprintf_chk __stack_chk_fail \
            __ctype_b_loc _GLOBAL_OFFSET_TABLE_ __divti3 __popcountdi2 __muldc3 _setjmp _Exit \
            memset_pattern16 __bzero __exp10 __sincos_stret __sincospi_stret __fpclassifyd";
        assert_all(pure, &Import::Allowed);
        let io = "puts __printf_chk __isoc99_scanf _IO_putc fopen64 fopen$DARWIN_EXTSN __stderrp \
            putchar_unlocked";
        assert_all(io, &Import::InputOutput);
        assert_all("fork kill syscall getenv dlopen mmap error strrev", &Import::Unavailable);
    }

    #[test]
    fn the_runtime_list_is_what_the_runtime_defines() {
        let definitions = include_str!("runtime.c").lines().filter(|l| l.starts_with("REPLACE "));
        let mut defined: Vec<_> = definitions
            .filter_map(|line| line.split('(').next()?.rsplit([' ', '*']).next())
            .map(as_written)
            .collect();
        let mut listed: Vec<_> =
            [CHANCE, CLOCKS, RUNTIME].into_iter().flat_map(str::split_ascii_whitespace).collect();
        defined.sort_unstable();
        listed.sort_unstable();
        assert_eq!(defined, listed);
    }
}
