//! Between `fork` and `exec`, an error can only be passed on as a number.

use std::error::Error;
use std::{io, iter};

/// The system's error beneath a library's.
pub fn os_error(error: impl Error + 'static) -> io::Error {
    let mut causes = iter::successors(Some(&error as &dyn Error), |&error| error.source());
    let errno = causes.find_map(|cause| cause.downcast_ref::<io::Error>()?.raw_os_error());
    io::Error::from_raw_os_error(errno.unwrap_or(libc::ENOSYS))
}
