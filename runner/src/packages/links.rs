//! Where a package's links may lead.
//!
//! A link could bring any file of the user's into a report, or into a stranger's program. So it
//! must stay inside the package, unless it leads to code that the problems of a contest share.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::model::LANGUAGES;

const HEADERS: [&str; 4] = ["h", "hh", "hpp", "hxx"];

/// Every path here has its links followed.
pub struct LinkBounds {
    package: PathBuf,
    surroundings: Surroundings,
}

enum Surroundings {
    /// A zip has none.
    Nothing,
    /// Headers and source files in it may be shared.
    Repository(PathBuf),
    /// The folder around a package that is in no repository. Only headers may be shared.
    Contest(PathBuf),
}

impl LinkBounds {
    pub fn of_zip(unpacked: PathBuf) -> Self {
        Self { package: unpacked, surroundings: Surroundings::Nothing }
    }

    pub fn of_folder(package: PathBuf) -> Self {
        let repository = package.ancestors().find(|folder| folder.join(".git").exists());
        let surroundings = match (repository, package.parent()) {
            (Some(repository), _) => Surroundings::Repository(repository.to_owned()),
            (None, Some(parent)) => Surroundings::Contest(parent.to_owned()),
            (None, None) => Surroundings::Nothing,
        };
        Self { package, surroundings }
    }

    /// Refuses a path that leads outside the package, or to something like a device.
    pub fn check(&self, path: &Path) -> Result<()> {
        self.check_real(&path.canonicalize()?, false)
    }

    /// Likewise for a part of a program, which may also be shared code.
    pub fn check_code(&self, path: &Path) -> Result<()> {
        let real = path.canonicalize()?;
        self.check_real(&real, self.is_shared_code(&real))
    }

    fn check_real(&self, real: &Path, is_shared: bool) -> Result<()> {
        ensure!(
            is_shared || real.starts_with(&self.package),
            "it leads outside the package; if you trust it, put a copy in its place"
        );
        ensure!(real.is_file() || real.is_dir(), "it is not a regular file");
        Ok(())
    }

    fn is_shared_code(&self, real: &Path) -> bool {
        let extension = real.extension().and_then(|text| text.to_str()).unwrap_or_default();
        let is_header = HEADERS.contains(&extension);
        let is_source = LANGUAGES.iter().any(|row| row.extensions.contains(&extension));
        real.is_file()
            && match &self.surroundings {
                Surroundings::Nothing => false,
                Surroundings::Repository(root) => {
                    real.starts_with(root) && (is_header || is_source)
                }
                Surroundings::Contest(folder) => real.starts_with(folder) && is_header,
            }
    }
}
