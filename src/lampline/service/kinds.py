from lampline.kinds import KINDS as KINDS
