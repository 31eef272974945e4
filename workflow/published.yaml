# Every published figure that the study shows, with its source. Scores are in percent.
# A method that the study does not run is shown under the name given here.

scores:
  - source: Caillet, Pessiot, Amini and Gallinari 2004, Tables 4 and 5
    metric: micro_precision
    values:
      seven_sectors: {cos_cem: 49.05, bow_cem: 42.25, salton: 24.17}
      twenty_newsgroups: {cos_cem: 38.28, bow_cem: 33.97, salton: 5.18}
  # The paper's C99 uses LSA, and its scores count the first sentence as a boundary. Table I is a
  # mean over texts.
  - source: Labadié and Prince 2008, Tables I to VI
    metric: precision_with_first
    values:
      fr_cn: {c99_lsa_unrepaired: 53.32, transeg_printed: 45.49}
      fr_rn: {c99_lsa_unrepaired: 35.14, transeg_printed: 43}
      fr_ca: {c99_lsa_unrepaired: 30.77, transeg_printed: 22.3}
      fr_ra: {c99_lsa_unrepaired: 42.86, transeg_printed: 8.02}
      fr_rn_big: {c99_lsa_unrepaired: 33.33, transeg_printed: 35.7}
      fr_ra_big: {c99_lsa_unrepaired: 15.91, transeg_printed: 8.54}
  - source: Labadié and Prince 2008, Tables I to VI
    metric: recall_with_first
    values:
      fr_cn: {c99_lsa_unrepaired: 23.12, transeg_printed: 38.76}
      fr_rn: {c99_lsa_unrepaired: 1.54, transeg_printed: 9.85}
      fr_ca: {c99_lsa_unrepaired: 5.03, transeg_printed: 19.5}
      fr_ra: {c99_lsa_unrepaired: 2.14, transeg_printed: 9.27}
      fr_rn_big: {c99_lsa_unrepaired: 0.12, transeg_printed: 20.28}
      fr_ra_big: {c99_lsa_unrepaired: 5, transeg_printed: 19.29}
  - source: Labadié and Prince 2008, section II-B-2c (a distance, from 0 to 1)
    metric: worked_example
    values:
      fr_cn: {transeg_printed: 0.56}
  - source: Labadié and Prince 2008, section II-B-2d (between all the segments of their speeches)
    metric: distance
    condition: all pairs
    values:
      fr_cn: {transeg_printed: 0.45}
  - source: Labadié and Prince 2008, section II-B-2d
    metric: distance_deviation
    condition: all pairs
    values:
      fr_cn: {transeg_printed: 0.08}
  - source: Choi 2000
    metric: pk
    values:
      choi_3_11: {texttiling: 46, c99: 13}
      choi_3_5: {texttiling: 44, c99: 18}
      choi_6_8: {texttiling: 43, c99: 10}
      choi_9_11: {texttiling: 48, c99: 10}
  - source: Utiyama and Isahara 2001
    metric: pk
    values:
      choi_3_11: {c99_k: 12, u00: 11, u00_k: 10}
      choi_3_5: {c99_k: 11, u00: 13, u00_k: 9}
      choi_6_8: {c99_k: 10, u00: 6, u00_k: 7}
      choi_9_11: {c99_k: 9, u00: 6, u00_k: 5}
  - source: Choi, Wiemer-Hastings and Moore 2001 (very likely with the count given)
    metric: pk
    values:
      choi_3_11: {c99_lsa_k: 9}
      choi_3_5: {c99_lsa_k: 10}
      choi_6_8: {c99_lsa_k: 7}
      choi_9_11: {c99_lsa_k: 5}
  - source: Bestgen 2006 (a space fitted without the test text)
    metric: pk
    values:
      choi_3_11: {Bestgen's C99 with LSA_k: 12.0}
  # Top-level sections only, and without the preface. Both supervised models learned from Wiki-727K.
  - source: Koshorek et al. 2018, and Glavaš and Somasundaran 2020
    metric: pk
    values:
      wiki50_top:
        GraphSeg (published): 63.56
        Koshorek et al.† (published): 18.24
        CATS† (published): 16.53
  # These are on all 711 dialogues, of which the study scores 704. The papers' own tables were not
  # at hand. RoBERTa learned from SuperDialseg, and Def-DTS prompts GPT-4o.
  - source: Jiang et al. 2023, Table 3 (second-hand, from a later project's notes)
    metric: pk
    values:
      dialseg711:
        texttiling: 47.0
        GraphSeg (published): 41.2
        GreedySeg (published): 38.1
        CSM (published): 27.8
        RoBERTa† (published): 24.1
  - source: Lee et al. 2025, Table 3 (second-hand, from a translation of the paper)
    metric: pk
    values:
      dialseg711:
        DialSTART (published): 17.9
        Def-DTS with GPT-4o (published): 1.5
  - source: Eisenstein and Barzilay 2008
    metric: pk
    values:
      clinical: {u00_k: 37.0, MinCut_k: 36.8, bayesseg_k: 33.9}
  - source: Malioutov and Barzilay 2006
    metric: pk
    values:
      physics_manual: {c99_k: 37.2, u00_k: 31.0, MinCut_k: 29.8}
      physics_asr: {c99_k: 36.1, u00_k: 35.2, MinCut_k: 32.2}

sizes:
  # Caillet et al. 2004, section 4 and Table 3.
  seven_sectors: {vocabulary: 16252, concepts: 217, mean_length: 177}
  twenty_newsgroups: {vocabulary: 28101, concepts: 361, mean_length: 81}
  # Labadié and Prince 2008, section III-A. They give no count of segments for natural text.
  fr_cn: {texts: 22, words: 54551, sentences: 1895}
  fr_rn: {words: 69643, sentences: 2214}
  fr_ca: {words: 50691, sentences: 1574, segments: 134}
  fr_ra: {words: 53919, sentences: 2310, segments: 131}
  fr_rn_big: {words: 160524, sentences: 5445}
  fr_ra_big: {words: 105350, sentences: 4854}

# Caillet et al. 2004, Tables 4 and 5. Each class has α, β and γ for each method.
classes:
  seven_sectors: # the γ of bow_cem for healthcare is printed as 0, a typo
    basic: {cos_cem: [507, 789, 207], bow_cem: [461, 977, 253], salton: [0, 0, 714]}
    energy: {cos_cem: [0, 0, 265], bow_cem: [0, 0, 265], salton: [0, 0, 265]}
    financial: {cos_cem: [357, 125, 340], bow_cem: [400, 350, 297], salton: [2, 0, 695]}
    healthcare: {cos_cem: [0, 0, 310], bow_cem: [0, 0, 310], salton: [0, 0, 310]}
    technology: {cos_cem: [613, 624, 210], bow_cem: [583, 646, 240], salton: [823, 2591, 0]}
    transportation: {cos_cem: [199, 203, 184], bow_cem: [0, 0, 383], salton: [1, 0, 382]}
    utilities: {cos_cem: [0, 0, 225], bow_cem: [0, 0, 225], salton: [0, 0, 225]}
  twenty_newsgroups:
    alt.atheism: {cos_cem: [553, 998, 418], bow_cem: [0, 0, 971], salton: [0, 0, 971]}
    comp.graphics: {cos_cem: [220, 131, 753], bow_cem: [119, 95, 854], salton: [0, 0, 973]}
    comp.os.ms-windows.misc: {cos_cem: [0, 0, 962], bow_cem: [0, 0, 962], salton: [0, 0, 962]}
    comp.sys.ibm.pc.hardware: {cos_cem: [767, 2276, 222], bow_cem: [940, 4100, 49], salton: [0, 0, 989]}
    comp.sys.mac.hardware: {cos_cem: [0, 0, 975], bow_cem: [0, 0, 975], salton: [0, 0, 975]}
    comp.windows.x: {cos_cem: [654, 488, 314], bow_cem: [587, 121, 381], salton: [0, 0, 968]}
    misc.forsale: {cos_cem: [22, 10, 942], bow_cem: [0, 0, 964], salton: [1, 0, 963]}
    rec.autos: {cos_cem: [838, 4822, 126], bow_cem: [829, 1865, 135], salton: [1, 0, 963]}
    rec.motorcycles: {cos_cem: [0, 0, 967], bow_cem: [23, 136, 944], salton: [2, 0, 965]}
    rec.sport.baseball: {cos_cem: [0, 0, 955], bow_cem: [0, 0, 955], salton: [0, 0, 955]}
    rec.sport.hockey: {cos_cem: [807, 636, 167], bow_cem: [921, 927, 53], salton: [0, 0, 974]}
    sci.crypt: {cos_cem: [602, 185, 387], bow_cem: [210, 274, 779], salton: [989, 18455, 0]}
    sci.electronics: {cos_cem: [241, 250, 735], bow_cem: [0, 0, 976], salton: [0, 0, 976]}
    sci.med: {cos_cem: [390, 104, 589], bow_cem: [755, 462, 224], salton: [8, 0, 971]}
    sci.space: {cos_cem: [380, 153, 601], bow_cem: [195, 275, 786], salton: [3, 0, 978]}
    soc.religion.christian: {cos_cem: [585, 452, 400], bow_cem: [900, 2460, 85], salton: [0, 0, 985]}
    talk.politics.guns: {cos_cem: [655, 990, 324], bow_cem: [755, 1593, 224], salton: [2, 0, 977]}
    talk.politics.mideast: {cos_cem: [670, 358, 289], bow_cem: [329, 346, 630], salton: [0, 0, 959]}
    talk.politics.misc: {cos_cem: [46, 97, 934], bow_cem: [10, 58, 970], salton: [1, 0, 979]}
    talk.religion.misc: {cos_cem: [22, 62, 952], bow_cem: [38, 140, 935], salton: [2, 0, 972]}
