//! What a text's spellings say about its release. Each op, label and alias has one vote.

use smallvec::SmallVec;

use super::Releases;

/// How many votes each set of releases has. A text has only a few different sets.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally(SmallVec<[(Releases, u32); 4]>);

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, releases: Releases, votes: u32) {
        match self.0.iter_mut().find(|(each, _)| *each == releases) {
            Some((_, count)) => *count += votes,
            None => self.0.push((releases, votes)),
        }
    }

    pub(crate) fn merge(&mut self, other: &Tally) {
        other.0.iter().for_each(|&(releases, votes)| self.add(releases, votes));
    }

    /// The releases that every vote allows.
    pub(crate) fn unanimous(&self) -> Releases {
        self.0.iter().fold(Releases::ALL, |all, &(releases, _)| all.and(releases))
    }

    /// The newest release with the most votes, and all others that have those same votes.
    pub(crate) fn winners(&self) -> Releases {
        let votes = |release| self.0.iter().filter(move |(releases, _)| releases.contains(release));
        let best = Releases::ALL.iter().max_by_key(|&release| votes(release).map(|(_, count)| count).sum::<u32>());
        votes(best.unwrap_or_default()).fold(Releases::ALL, |all, &(releases, _)| all.and(releases))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winners(votes: &[(Releases, u32)]) -> String {
        Tally(votes.into()).winners().to_string()
    }

    #[test]
    fn the_majority_wins_and_a_tie_goes_to_the_newer() {
        assert_eq!(winners(&[]), "10 to 22");
        assert_eq!(winners(&[(Releases::since(16), 9), (Releases::until(19), 1)]), "16 to 19");
        assert_eq!(winners(&[(Releases::since(16), 1), (Releases::until(15), 2)]), "10 to 15");
        assert_eq!(winners(&[(Releases::since(16), 2), (Releases::until(15), 2)]), "16 to 22");
    }
}
