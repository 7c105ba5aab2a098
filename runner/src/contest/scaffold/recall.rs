//! Works out what `listen` wrote for a problem whose receipt does not say.
//!
//! Earlier releases listed no files in a receipt. But a problem that is just what the template
//! gives for it has not been started either, so the template is filled in again to compare with.

use super::blueprint::Blueprint;
use super::choice::Templates;
use crate::load::workspace::receipt::{self, FolderContents, Receipt};
use crate::load::workspace::{Manifest, Selected, Workspace, WorkspaceMember};

/// Fills in `from_template` for each of the problems that has such a receipt.
pub fn recall_written_files(workspace: &Workspace, selected: &mut [Selected]) {
    for one in selected {
        // Where anything is in doubt nothing is recalled, and so the problem is graded.
        one.from_template = from_template(workspace, one.member).unwrap_or_default();
    }
}

fn from_template(workspace: &Workspace, member: &WorkspaceMember) -> Option<FolderContents> {
    let receipt = Receipt::of(member).filter(|receipt| receipt.written.is_empty())?;
    let blueprint = blueprint_of(receipt, member)?;
    let inherited = workspace.settings().ok()?;
    let template = Templates { root: &workspace.root }.chosen(&inherited, &blueprint).ok()?;
    let rendered = template.render(&member.folder, &blueprint, &inherited).ok()?;
    Some(receipt::contents_with(&rendered.files))
}

/// What the page said of the problem. The receipt has part of that, and its manifest has the rest.
/// Those releases made only crates.
fn blueprint_of(receipt: Receipt, member: &WorkspaceMember) -> Option<Blueprint> {
    let manifest = Manifest::read(&member.settings_file()).ok()?;
    let table = manifest.get(&["package", "metadata", "judge"])?;
    let text = |key| Some(table.get(key)?.as_text().ok()?.to_owned());
    Some(Blueprint {
        title: receipt.title,
        url: receipt.url,
        time_limit: text("time-limit"),
        memory_limit: text("memory-limit"),
        input_file: text("input-file"),
        output_file: text("output-file"),
        interactive: table.get("interactive").is_some(),
        is_received: true,
    })
}
