"""The papers' claims, the three questions asked of each, and how an answer is reached."""

from topicseg.study.claims import caillet, labadie, transeg_settings
from topicseg.study.claims.claim import Claim


def papers_claims() -> list[Claim]:
    return [*caillet.CLAIMS, *labadie.CLAIMS, *transeg_settings.CLAIMS]
