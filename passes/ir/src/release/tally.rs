//! What a text's spellings say about its release. Each op, label and alias has one vote.

use smallvec::SmallVec;

use super::{Release, Releases};

/// How many votes each set of releases has. A text has only a few different sets.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    votes: SmallVec<[(Releases, u32); 4]>,
    /// Whether the text holds something that all releases accept, but not with one meaning.
    depends_on_release: bool,
    /// Whether it holds a name that starts with `spirl.`.
    has_own_spelling: bool,
}

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, releases: Releases, votes: u32) {
        match self.votes.iter_mut().find(|(each, _)| *each == releases) {
            Some((_, count)) => *count += votes,
            None => self.votes.push((releases, votes)),
        }
    }

    pub(crate) fn depend_on_release(&mut self) {
        self.depends_on_release = true;
    }

    pub(crate) fn add_own_spelling(&mut self) {
        self.has_own_spelling = true;
    }

    pub(crate) fn has_own_spelling(&self) -> bool {
        self.has_own_spelling
    }

    /// Whether `release` accepts the text, and gives it the meaning that any other does.
    pub(crate) fn is_plain_in(&self, release: Release) -> bool {
        !self.depends_on_release && self.unanimous().contains(release)
    }

    pub(crate) fn merge(&mut self, other: &Tally) {
        self.depends_on_release |= other.depends_on_release;
        self.has_own_spelling |= other.has_own_spelling;
        for &(releases, votes) in other.votes.iter() {
            self.add(releases, votes);
        }
    }

    /// Takes back votes that were [merged](Self::merge). A dependence on the release stays, and only costs a reading.
    pub(crate) fn withdraw(&mut self, other: &Tally) {
        self.votes.retain_mut(|(releases, count)| {
            *count -= other.votes.iter().find(|(each, _)| each == releases).map_or(0, |&(_, votes)| votes);
            *count > 0
        });
    }

    pub(crate) fn withdraw_one(&mut self, releases: Releases) {
        self.withdraw(&Tally { votes: smallvec::smallvec![(releases, 1)], ..Tally::default() });
    }

    /// Each set of releases that has a vote.
    pub(crate) fn sets(&self) -> impl Iterator<Item = Releases> {
        self.votes.iter().map(|&(releases, _)| releases)
    }

    /// The releases that every vote allows.
    pub(crate) fn unanimous(&self) -> Releases {
        self.votes.iter().fold(Releases::ALL, |all, &(releases, _)| all.and(releases))
    }

    /// The newest [preferred](Releases::preferred) release with the most votes, and all others that have those votes.
    pub(crate) fn winners(&self) -> Releases {
        let votes = |release| self.votes.iter().filter(move |(releases, _)| releases.contains(release));
        let rank =
            |&release: &Release| (votes(release).map(|(_, count)| count).sum::<u32>(), release <= Release::DEFAULT);
        let best = Releases::ALL.iter().max_by_key(rank);
        votes(best.unwrap_or_default()).fold(Releases::ALL, |all, &(releases, _)| all.and(releases))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winners(votes: &[(Releases, u32)]) -> String {
        Tally { votes: votes.into(), ..Tally::default() }.winners().to_string()
    }

    #[test]
    fn the_majority_wins_and_a_tie_goes_to_the_newer() {
        assert_eq!(winners(&[]), "10 to 24");
        assert_eq!(winners(&[(Releases::since(16), 9), (Releases::until(19), 1)]), "16 to 19");
        assert_eq!(winners(&[(Releases::since(16), 1), (Releases::until(15), 2)]), "10 to 15");
        assert_eq!(winners(&[(Releases::since(16), 2), (Releases::until(15), 2)]), "16 to 24");
    }

    #[test]
    fn a_release_after_the_default_needs_a_majority() {
        assert_eq!(winners(&[(Releases::since(23), 1), (Releases::until(22), 1)]), "10 to 22");
        assert_eq!(winners(&[(Releases::since(23), 1), (Releases::since(16), 9)]), "23 to 24");
    }
}
