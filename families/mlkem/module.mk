USES := base keccak ntt16
PORTABLE_IF_SMALL := rows
TRAITS := status=standard security=cca rejection=implicit random=keypair,encaps

ml-kem-512.DEFINES := -DMLKEM_SET=512
ml-kem-512.TRAITS := category=1
ml-kem-768.DEFINES := -DMLKEM_SET=768
ml-kem-768.TRAITS := category=3
ml-kem-1024.DEFINES := -DMLKEM_SET=1024
ml-kem-1024.TRAITS := category=5
