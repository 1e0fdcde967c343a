"""The parts of the Gymnasium adapter, in which one learner plays against bots."""
