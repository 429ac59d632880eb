//! Works out the policy of an entry's build. Nothing that the entry says has a part in it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::grants::Grants;
use crate::hidden::{CommonAccess, Hidden};
use crate::limits::Limits;
use crate::plan::{check_host, find_allowed};
use crate::policy::Policy;
use crate::{runtimes, toolchains};

/// A build may write in `folder`, whose links are resolved, and read the runtimes, the compilers
/// and what is `allowed`. Fails if the kernel cannot confine it.
pub fn build_policy(
    folder: &Path,
    allowed: &[PathBuf],
    hidden: &Hidden,
    limits: Limits,
) -> anyhow::Result<Policy> {
    check_host()?;
    let installed = [runtimes::of_system(), toolchains::installed()].concat();
    let common = CommonAccess::new(&installed, hidden);
    let mut wanted = BTreeSet::from_iter(find_allowed(allowed)?);
    wanted.retain(|path| !common.has(path) && !common.is_referee(path));
    let withheld = common.hidden.iter().cloned().chain(common.always_withheld()).collect();
    let Grants { mut readable, mut listable } = Grants::of(&wanted, &withheld);
    readable.extend(common.grants.readable);
    listable.extend(common.grants.listable);
    let build_folder = Some(folder.to_owned());
    Ok(Policy { readable, listable, limits, has_sanitizer: false, build_folder })
}
