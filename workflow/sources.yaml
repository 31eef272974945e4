# Every download: its addresses, checksums and credit. A mirror holds <source>/<file name>.
# An archive's bytes are not stable, so its content is checked. Of the regular files under `within`
# that match `keep`, `digest` is the SHA-256 of the sorted lines "<SHA-256>  <path>\n".
# In `within`, * stands for the root folder, whose name changes when a repository is renamed.
sources:
  twenty_newsgroups:
    archive: https://github.com/gokriznastic/20-newsgroups_text-classification/archive/06ac400595f51bc649737594ea5e39869292799f.tar.gz
    within: '*/20_newsgroups'
    keep:
    - '*/*'
    digest: eb5c4b4ad2a8e2315c870e853bc4617391636ebcdf47fad8451159a519228ad0
    credit: Ken Lang, 1995; the original 19,997-article release
    licence: none stated; research data, do not redistribute
  seven_sectors:
    archive: https://github.com/purplebuttercup/pattern-recognition/archive/e0f16fe95523c37785983156bb9c60da0b2d4aea.tar.gz
    within: '*/doc1'
    keep:
    - '*.sector/**'
    digest: 79ec13d76854452dd9def0dd3d10c9e80038890fcb7784cbc38ce1d073415d3b
    credit: CMU WebKB project, 1997
    licence: none stated; research data, do not redistribute
  choi:
    archive: https://github.com/koomri/text-segmentation/archive/874d6ef3ca0e402709b70924608d0894be9a93e1.tar.gz
    within: '*/data/choi'
    keep:
    - '[123]/*/*.ref'
    digest: 5cfbfd6cfbb80fec40e4c759a6123ea8a315da0147beb91b4d167234a1967d91
    credit: Freddy Choi, 2000; text from the Brown corpus
    licence: none stated
  wiki50:
    archive: https://github.com/Ighina/DeepTiling/archive/f9d574616495b0a562ac2db8b732c9c4dbb2a42d.tar.gz
    within: '*/data/wiki_test_50/data/data'
    keep:
    - '[0-9]*'
    digest: bd61075f5f373d08aeef4e4b37a411c2860669bdb565795e3585af995dad649c
    credit: Koshorek et al., 2018; sections by Wikipedia authors
    licence: CC BY-SA (Wikipedia text)
  clinical_and_lectures:
    archive: https://github.com/jacobeisenstein/bayes-seg/archive/490ddec3d859f30459055e0fbf99f750a37880b9.tar.gz
    within: '*/data'
    keep:
    - books/clinical/*.ref
    - lectures/physics/*/*.ref
    - lectures/physics/*/*.dev
    digest: d146eba58dbec5f944415f48acd5ad61e65afb72f1ba46bfe00641cd4883e3cb
    credit: Eisenstein and Barzilay, 2008 (clinical textbook); Malioutov and Barzilay, 2006 (lectures)
    licence: none stated for the data
  fr_wikinews:
    archive: https://github.com/YoannDupont/WiNER-fr/archive/0fe35f0d687f27f230b550a09fed1d641a4b1601.tar.gz
    within: '*'
    keep:
    - 20??/??/*.txt
    digest: 1ac81b1eea245c8c8d856d728a2bedfde601addb9b3a721972607bb13b7d472d
    credit: French Wikinews authors; collected by Yoann Dupont (WiNER-fr)
    licence: CC BY 4.0
  fr_labour_guides:
    sha256:
      ? https://raw.githubusercontent.com/SocialGouv/fiches-travail-data/d213ff683f3a1ed8af646b411a67c0cd07384083/data/fiches-travail.json
      : eb01ba4ab8ed219eaf2cbd3516ed6a6160de895b5b807515a1a139df91363085
    credit: French Ministry of Labour; headings by the guides' authors
    licence: Apache-2.0
  fr_law:
    optional: true # its repository warns that it rewrites its history
    sha256:
      ? https://raw.githubusercontent.com/legalize-dev/legalize-fr/bde5444da9141948b2130a3c4f94d750189eb88e/fr/LEGITEXT000006070239.md
      : 5e860ded4011a5e00dc015b56a52f25826f79484a612aa7c81fb63e7b6695411
      ? https://raw.githubusercontent.com/legalize-dev/legalize-fr/bde5444da9141948b2130a3c4f94d750189eb88e/fr/LEGITEXT000006070719.md
      : 144978b7df106bca1574e9a41c8c6cf3be893bc27242affc9fb53fbd93fea931
      ? https://raw.githubusercontent.com/legalize-dev/legalize-fr/bde5444da9141948b2130a3c4f94d750189eb88e/fr/LEGITEXT000006070721.md
      : 075b6d93051ea86a311654e935fb70e06bd494b335cebb6d4e54c9b4c98a98ab
      ? https://raw.githubusercontent.com/legalize-dev/legalize-fr/bde5444da9141948b2130a3c4f94d750189eb88e/fr/LEGITEXT000006070987.md
      : 568729b24168f9c4c93027e79619327f8f49097ac92c05685c29769ef139bd16
      ? https://raw.githubusercontent.com/legalize-dev/legalize-fr/bde5444da9141948b2130a3c4f94d750189eb88e/fr/LEGITEXT000006074073.md
      : ca30b4a525aacc904579e1436afae1c7b06774b6e7c1f05b72e204e910432474
      ? https://raw.githubusercontent.com/legalize-dev/legalize-fr/bde5444da9141948b2130a3c4f94d750189eb88e/fr/LEGITEXT000006074228.md
      : cee2f64b5fef216927810c1be70266a7d9a5bbc3aa1eceaab62256e23e5db0e6
      ? https://raw.githubusercontent.com/legalize-dev/legalize-fr/bde5444da9141948b2130a3c4f94d750189eb88e/fr/LEGITEXT000006074236.md
      : ba5e4a4a073e5c1c84f21f066c14fc0b6ace151abde5ba6b939f87152956d628
      ? https://raw.githubusercontent.com/legalize-dev/legalize-fr/bde5444da9141948b2130a3c4f94d750189eb88e/fr/LEGITEXT000025244092.md
      : e87e753c5b2e0441ff8a3d9cae936a0ba99120d3a55b223c2370b58c44174c79
    credit: Legifrance (LEGI), converted by legalize-fr
    licence: Etalab 2.0 (text), MIT (formatting)
  roget:
    sha256:
      ? https://raw.githubusercontent.com/GITenberg/Roget-s-Thesaurus-of-English-Words-and-Phrases_10681/e3aec9514bc361403a3bef242ef90b6dc0c9a3d8/10681-index.txt
      : 53e53ae9d411c757bb10f6e126d949265661d53ca674db3275c7272ae46c2f23
    credit: Roget's Thesaurus, 1911; Project Gutenberg no. 10681
    licence: public domain in the US
  apertium_fra_eng:
    sha256:
      ? https://raw.githubusercontent.com/apertium/apertium-fra-eng/a039645531c36724dd996dc1b38f4957e9183a7b/apertium-fra-eng.fra-eng.dix
      : c7535195b577815f44ab4706b56ceeac0f36013d4c8dd127d734b335f93ad556
    credit: The Apertium project
    licence: GPL-3.0
  wiktionary_wordnet:
    sha256:
      https://raw.githubusercontent.com/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns/wikt/wn-wikt-fra.tab: c49931c4a84c56ecf974ff68a6b245b373176b8517acc5bdb58db8eceb4debd0
      https://raw.githubusercontent.com/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns/wikt/wn-wikt-eng.tab: 4a7161310febe8c2d2906c2def5b8a6c756d64fc6b946ae7cbe60278e9b27d85
    credit: Wiktionary authors; Open Multilingual Wordnet (Bond and Foster, 2013)
    licence: CC BY-SA 3.0
  en_core_web_sm:
    archive: https://github.com/explosion/spacy-models/releases/download/en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl
    within: en_core_web_sm/en_core_web_sm-3.8.0
    keep:
    - '**'
    digest: c5f8f24316f1ae15179131e1fab8bf23cf39488a9b7620478a7535c4d8b654cc
    credit: Explosion (spaCy pipelines)
    licence: MIT
  fr_core_news_sm:
    archive: https://github.com/explosion/spacy-models/releases/download/fr_core_news_sm-3.8.0/fr_core_news_sm-3.8.0-py3-none-any.whl
    within: fr_core_news_sm/fr_core_news_sm-3.8.0
    keep:
    - '**'
    digest: 69257f6603874feb1ea7ace067a727082dc13f91a74d8734ff3018a93e472b89
    credit: Explosion (spaCy pipelines)
    licence: LGPL-LR
  minilm:
    sha256:
      https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/onnx/model.onnx: 759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e
      https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/tokenizer.json: da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0
    credit: all-MiniLM-L6-v2 by Sentence Transformers; ONNX export by Xenova
    licence: Apache-2.0
  brown:
    sha256:
      https://raw.githubusercontent.com/nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28/packages/corpora/brown.zip: 9b275f9b3b95d7bd66ccfb7cd259f445a13bbe5d1f4107aba09fd3e8364bafa6
    credit: Francis and Kucera, Brown University; packaged by NLTK
    licence: non-commercial use
  fr_debates:
    archive: https://github.com/linagora-labs/FREDSum/archive/7ccfaa7247538b2ec083e2a49676ef5bcaa41ca8.tar.gz
    within: '*/transcript'
    keep:
    - '*'
    digest: 162d1336068f32f0fe4c9d595cd3fc2cb8bcc47cd693f038b92b9df68fc3ff27
    credit: Rennard et al., 2023 (FREDSum); topic parts by its authors
    licence: CC BY-SA 4.0
  wikipedia_articles:
    archive: https://github.com/csupika/F21DL-Machine-Learning-Portfolio/archive/d5f908a188e4be1588b72115008e97f67d9eefcb.tar.gz
    within: '*/articles'
    keep:
    - '*.txt'
    digest: 64af6193af07f1fd2c1ae84ab152382e5edfcd29ea37ce4ee992513e8c3ca763
    credit: Wikipedia authors, who also set the sections
    licence: CC BY-SA (Wikipedia text)
  talks:
    archive: https://github.com/bitcointranscripts/bitcointranscripts/archive/52ccbbe25d18a1db9403526a8b8b3b0be9ff6959.tar.gz
    within: '*'
    keep:
    - '*/**.md'
    digest: ff5efea346629a75cf6b7df38a6232595160c2785274bcee4123e91c534a2268
    credit: Bitcoin Transcripts contributors, who also set the headings
    licence: MIT
  banking77:
    sha256:
      https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data/train.csv: b06e26ac675513959a63135f11b94ea7786ed02da65db93a5650d8838cbc664b
      https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data/test.csv: d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d
    credit: Casanueva et al., 2020 (PolyAI)
    licence: CC BY 4.0
  dialseg711:
    archive: https://github.com/lxing532/Dialogue-Topic-Segmenter/archive/6e93de6dff4c6f6e138002f8ec067ddd3a5a549c.tar.gz
    within: '*/data/eval'
    keep:
    - dialseg_711.json
    digest: e4e317c5892c74c4c7844afe40bf768dec1cad46ec3fac2ad590434e8f53d0e7
    credit: Xu et al., 2021 (DialSeg711), in the format of Xing and Carenini; dialogues from MultiWOZ and the Stanford in-car corpus
    licence: none stated
  meetings:
    archive: https://github.com/Yale-LILY/QMSum/archive/83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e.tar.gz
    within: '*/data'
    keep:
    - Academic/train/*.json
    - Academic/val/*.json
    - Academic/test/*.json
    - Product/train/*.json
    - Product/val/*.json
    - Product/test/*.json
    digest: 0f9d66865e4d0afdd491fc379d096e2cdc62eb410048d974b9e499df809811f7
    credit: Zhong et al., 2021 (QMSum), whose annotators set the topics; transcripts from the AMI and ICSI meeting corpora
    licence: MIT (QMSum); AMI and ICSI are published under CC BY 4.0
  tiage:
    for_training: true
    archive: https://github.com/HuiyuanXie/tiage/archive/08f98dfa066a5f2fba2bbd1d6ed6ee9a783a2b1d.tar.gz
    within: '*/data/personachat/anno'
    keep:
    - '*/anno_*.json'
    digest: 9997b897fb7dafcd28c922b8fc2c9746c7249a9a89e9c1934c84b7761fb7e8a2
    credit: Xie et al., 2021 (TIAGE); chats from PersonaChat (Zhang et al., 2018)
    licence: MIT
  vcsum:
    for_training: true
    archive: https://github.com/hahahawu/VCSum/archive/8e51d72e4e6f3af4074fd5b260b6f6d2e75e86c7.tar.gz
    within: '*/vcsum_data'
    keep:
    - short_dev.txt
    - short_test.txt
    digest: 4bbf343db5f57e096db25040d24a76b4435d1eea6870d0148fdb826988292b73
    credit: Wu et al., 2023 (VCSum); topics by its annotators
    licence: MIT
  oralhistory:
    for_training: true
    archive: https://github.com/contours/segmentation/archive/289a8b2f58dfe8ccd3fe103a20ac0d7275832b9f.tar.gz
    within: '*/src/test/data'
    keep:
    - segmentations.json
    - txt/*.txt
    digest: d26c7e2db6f3730ac39497bf193e65f811a3e6a8e950d1698f31320db044b3fe
    credit: Ryan Shaw (the contours project) and its coders; interviews from the Southern Oral History Program, University of North Carolina
    licence: none stated; research data, do not redistribute
  optech:
    for_training: true
    archive: https://github.com/bitcoinops/bitcoinops.github.io/archive/082bd77bb8008b8a31df390d0a515f4b6413b082.tar.gz
    within: '*/_posts/en/podcast'
    keep:
    - '*.md'
    digest: d2999223e76cc891df0e5d3e048046daedc0a05595efe519552818aef8106f9c
    credit: Bitcoin Optech contributors, who also set the headings
    licence: MIT
  ethereum:
    for_training: true
    archive: https://github.com/ethereum/pm/archive/cea5a16928f6f233a038d237bb0706c3a6f7bc6f.tar.gz
    within: '*'
    keep:
    - AllCoreDevs-CL-Meetings/*.md
    - AllCoreDevs-EL-Meetings/*.md
    digest: ec4f0c3decf87325257057d0f71ed5130944c570edb3381c92c1ceb4436005c7
    credit: Ethereum core developers and the note-takers of their calls, who also set the headings
    licence: CC BY-SA 3.0
  congreso:
    for_training: true
    archive: https://github.com/calzada/PARLAMINT-ES-MC/archive/86d2321dcf735a7e82b3e565682f7c0450b984c2.tar.gz
    within: '*/ParlaMint-ES.TEI'
    keep:
    - 2017/*.xml
    - 2018/*.xml
    digest: 13794ff92f21963dec6a76823df4fb726a74e4f06f8f03055f634064b3e54b75
    credit: Congreso de los Diputados, whose record has the headings; encoded by Calzada Perez and others (ParlaMint-ES)
    licence: CC BY 4.0 (stated in each file)
  opensource_guide:
    for_training: true
    archive: https://github.com/github/opensource.guide/archive/ebc9678e39b55ff5e5c8801d1960904692188e90.tar.gz
    within: '*/_articles'
    keep:
    - '*.md'
    - '*/*.md'
    digest: 46ab1dffa8926e5f6a5ccb16019ae2432c1d8c4b1f64173ed9e981751775e696
    credit: Open Source Guides authors and translators (github.com/github/opensource.guide), who also set the headings
    licence: CC BY 4.0
  openstax_history:
    for_training: true
    archive: https://github.com/openstax/osbooks-us-history/archive/046331cfcea0ac1b1a8fd461b3e6aae638845af3.tar.gz
    within: '*'
    keep:
    - collections/*.collection.xml
    - modules/*/index.cnxml
    digest: 1e13f1e3fda639493435542d72b24b5b7ba65aaeee0899313d6bb933b5fc37ea
    credit: OpenStax, Rice University, "U.S. History" (free at openstax.org); sections by its authors
    licence: CC BY 4.0 at this commit
  openstax_psychology:
    for_training: true
    archive: https://github.com/openstax/osbooks-psychology/archive/e061043bf2f9e86ace51c4e8dc9555160f60a99d.tar.gz
    within: '*'
    keep:
    - collections/*.collection.xml
    - modules/*/index.cnxml
    digest: 841a10c6daf35b7ecd248251cd6f4a12aa01eec73a2b1a23aa437cb1fb891b26
    credit: OpenStax, Rice University, "Psychology 2e" (free at openstax.org); sections by its authors
    licence: CC BY 4.0 at this commit
  openstax_business:
    for_training: true
    archive: https://github.com/openstax/osbooks-introduction-business/archive/f99a5bb2eeec22a6fb042f8d95435d5b9e5564da.tar.gz
    within: '*'
    keep:
    - collections/*.collection.xml
    - modules/*/index.cnxml
    digest: ae6b86845f70309e1fc3d615da6616c3975c4ab40e7bafc4d206014db397f781
    credit: OpenStax, Rice University, "Introduction to Business 2e" (free at openstax.org); sections by its authors
    licence: CC BY 4.0 at this commit
  openstax_quimica:
    for_training: true
    archive: https://github.com/openstax/osbooks-quimica-bundle/archive/755d386f196fdd7a308e0d9cecd1ff9fb1009241.tar.gz
    within: '*'
    keep:
    - collections/*.collection.xml
    - modules/*/index.cnxml
    digest: 56537076fd10d932075602e7186f40dfbb830eb108ba052efa205ed5b608363a
    credit: OpenStax, Rice University, "Química 2ed" (free at openstax.org); sections by its authors
    licence: CC BY 4.0 at this commit
  openstax_psychologia:
    for_training: true
    archive: https://github.com/openstax/osbooks-psychologia/archive/2010b2f265ec99f8f24766d54d621f7736d827d8.tar.gz
    within: '*'
    keep:
    - collections/*.collection.xml
    - modules/*/index.cnxml
    digest: 48df5c8d2a683168d47a44b401fee4f39fa3d71b75f33030bf5eb8e022a1230b
    credit: OpenStax Poland, Rice University, "Psychologia" (free at openstax.org); sections by its authors
    licence: CC BY 4.0 at this commit
  plos:
    for_training: true
    archive: https://github.com/PLOS/allofplos/archive/07fdeed848b2816a7fbf7da6418ef6e2076e1960.tar.gz
    within: '*/allofplos/starter_corpus'
    keep:
    - '*.xml'
    digest: 87132193f1d59c27c59b4d61f5fd1405b0f82a0d23dd6db791543858244d0e30
    credit: The articles' authors, who also set the sections; published by PLOS
    licence: CC BY or public domain, as each article states, except journal.pmed.1001080 (WHO terms); MIT (repository)
  scielo:
    for_training: true
    archive: https://github.com/scieloorg/packtools/archive/fe1ada8cd7cc638c8eab7ab1651f3b4f891d08e7.tar.gz
    within: '*/tests'
    keep:
    - fixtures/aplicacao-design-system/2236-8906-hoehnea-49-e1112020/2236-8906-hoehnea-49-e1112020.xml
    - fixtures/htmlgenerator/abstracts/FngWzPqXpsVJGyxLD5PSHPg.xml
    - fixtures/htmlgenerator/abstracts/summary.xml
    - fixtures/htmlgenerator/acessibilidade/m83TGFWyPS6PFqxTBTCQD4J.xml
    - fixtures/htmlgenerator/affiliations/0006-8705-brag-81-e2022.xml
    - fixtures/htmlgenerator/affiliations/WMyxJrMNHhVKWnJSxgXwMGN.xml
    - fixtures/htmlgenerator/bak/2176-4573-bak-p58270.xml
    - fixtures/htmlgenerator/bak/2176-4573-bak-p59099.xml
    - fixtures/htmlgenerator/bak/2176-4573-bak-p59553.xml
    - fixtures/htmlgenerator/bak/2176-4573-bak-p59610.xml
    - fixtures/htmlgenerator/contrib-group-duplo/2237-9622-ress-33-spe2-e20231216.xml
    - fixtures/htmlgenerator/data-availability/1519-6984-bjb-83-e246904.xml
    - fixtures/htmlgenerator/data-availability/1519-6984-bjb-83-e251671.xml
    - fixtures/htmlgenerator/data-availability/hxcB3n9hzmSGz4v6dgzDsxp.xml
    - fixtures/htmlgenerator/data-availability/skq7h8xjdNPvWzykLBVLJwz.xml
    - fixtures/htmlgenerator/data-availability/what.xml
    - fixtures/htmlgenerator/dot_in_id/arquivo.xml
    - fixtures/htmlgenerator/dot_in_id/tabelas.xml
    - fixtures/htmlgenerator/editor/1807-0205-paz-62-e202262026.xml
    - fixtures/htmlgenerator/editor/1982-7849-rac-26-06-e190379.xml
    - fixtures/htmlgenerator/history_preprint/2236-8906-hoehnea-49-e762021.xml
    - fixtures/htmlgenerator/howtocite_without_foot_note/howtocite.xml
    - fixtures/htmlgenerator/image_in_table/img_in_table.xml
    - fixtures/htmlgenerator/latex/7f8rqRq4vSnJ7B738VKMKqF.xml
    - fixtures/htmlgenerator/matsuppl/ms.xml
    - fixtures/htmlgenerator/modal_authors/96fDfzSqzxPF9cPxxPNYFmk.xml
    - fixtures/htmlgenerator/multiple_ref-list/t89qs8VFNXD66bM5Jg3NM5J.xml
    - fixtures/htmlgenerator/related-article/ext-link-type-uri.xml
    - fixtures/htmlgenerator/related-article/y.xml
    - fixtures/htmlgenerator/table_wrap_group_and_fig_group/2236-8906-hoehnea-49-e1082020/2236-8906-hoehnea-49-e1082020.xml
    - fixtures/htmlgenerator/table_wrap_group_and_fig_group/LMhWjxn9S8cVjDRDqFw8Zst/LMhWjxn9S8cVjDRDqFw8Zst.xml
    - fixtures/htmlgenerator/translator/dqR6y8bPFVVQnxnFHY66ZZK.xml
    - fixtures/pdf/a1.xml
    - fixtures/pdf/a2.xml
    - fixtures/pdf/a3.xml
    - fixtures/pdf/a4.xml
    - samples/article-abstract-en-sub-articles-pt-es.xml
    - sps/fixtures/2318-0889-tinf-33-e200068.xml
    - sps/fixtures/article_content/ca7d37e62e72840c1715ba83dda9893424ad31ec_kernel.xml
    - sps/fixtures/formats/am/S0034-89102025000100200.xml
    - sps/fixtures/formats/am/S0104-11692025000100300.xml
    - sps/fixtures/xml_test_fixtures/S1984-92302025000100304.xml
    - sps/fixtures/xml_test_fixtures/S2176-66652019000100074.xml
    digest: 82cd18d470b76dbeb3637a49e436d3fcabf78c30b202a62f7a055a016fe292dc
    credit: The articles' authors, who also set the sections; published through SciELO
    licence: CC BY 4.0 (each article states it); BSD-2-Clause (repository)
  gov_blog:
    for_training: true
    archive: https://github.com/18F/18f.gsa.gov/archive/0a55c75e6d9bc71c80136a3867dac52356177443.tar.gz
    within: '*/content/posts'
    keep:
    - '*.md'
    digest: ecf36cdf92f2bea7b771b52e4df2f823ee933818916484bdb8e27ce8a22a7e2e
    credit: 18F, US General Services Administration; headings by the posts' authors
    licence: public domain in the US; CC0 1.0
  policies:
    for_training: true
    archive: https://github.com/github/site-policy/archive/12992597c5d9d8cfc006693c54b9609d9993bc99.tar.gz
    within: '*/Policies'
    keep:
    - '*/*.md'
    digest: 02466a4ade80b5bfcea2bfbd9a6f77047b5efe5386892beb27422acb0ef97058
    credit: GitHub, Inc.; headings by the policies' authors
    licence: CC0 1.0
  plurality:
    for_training: true
    archive: https://github.com/pluralitybook/plurality/archive/86158859464aee75633acd854c656928121a7fd8.tar.gz
    within: '*/contents'
    keep:
    - english/[234567]-*.md
    - traditional-mandarin/[234567]-*.md
    digest: 752c50ce8ba7729033123265a92b565504637ae9a6849f59969da2abbd8230aa
    credit: E. Glen Weyl, Audrey Tang and the Plurality community, "Plurality"; sections by its authors
    licence: CC0 1.0
  dewiki:
    for_training: true
    archive: https://github.com/dennlinger/klexikon/archive/c909f38794b244c2d55d5b0037755390c56c9610.tar.gz
    within: '*/data/splits'
    keep:
    - test/wiki/*.txt
    - validation/wiki/*.txt
    digest: f79f8b8cca0c65e20a526d923098d68c4db9a0dd2a21a6343163928f22066143
    credit: German Wikipedia authors, who also set the sections; collected by Aumiller and Gertz, 2022 (Klexikon)
    licence: CC BY-SA (Wikipedia text)
  jawiki:
    for_training: true
    archive: https://github.com/venali/BilingualCorpus/archive/e5fcb65f2101efa7ab05ade551d97f6c5af6db7b.tar.gz
    within: '*/wiki_corpus_2.01'
    keep:
    - '*/???000[012345]?.xml'
    digest: 94037a964861cdf2c493016796cdc8075f459230338cd9bed441c46685f293b5
    credit: Japanese Wikipedia authors, who also set the sections; English translation by NICT (Japanese-English Bilingual Corpus of Wikipedia's Kyoto Articles)
    licence: CC BY-SA 3.0
  hindi_bible:
    for_training: true
    archive: https://github.com/FreeBiblesIndia/Hindi_Bible/archive/0bc468f34cbfb77fefeb2685616e91fbd7d55101.tar.gz
    within: '*/usfm'
    keep:
    - '*.usfm'
    digest: 9b4979bcb6dad285b642176dff0575bd118130db1de151c0b9bfe360d7499d18
    credit: Free Bibles India; section headings by its editors. Original work available at http://www.freebiblesindia.in
    licence: CC BY-SA 4.0
